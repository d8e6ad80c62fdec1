# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_waggle_global_optspecs
    string join \n g/global C= offline json q/quiet v/verbose color= h/help V/version
end

function __fish_waggle_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_waggle_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_waggle_using_subcommand
    set -l cmd (__fish_waggle_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c waggle -n "__fish_waggle_needs_command" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_needs_command" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_needs_command" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_needs_command" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_needs_command" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_needs_command" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_needs_command" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_needs_command" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_needs_command" -s V -l version -d 'Print version'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "suggest" -d 'Suggest packages that fit this project, and skills that its dependencies ship'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "search" -d 'Search the catalog offline, or with no WORDS, browse it by category'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "show" -d 'Show a package\'s metadata, files, findings and context cost, or its text, without installing it'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "install" -d 'Install packages, or with no SPEC, restore the packages in the lockfile'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "add" -d 'Install packages, or with no SPEC, restore the packages in the lockfile'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "remove" -d 'Remove packages of any kind'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "uninstall" -d 'Remove packages of any kind'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "list" -d 'List the installed packages of every kind'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "ls" -d 'List the installed packages of every kind'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "enable" -d 'Enable packages of any kind'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "disable" -d 'Disable packages of any kind, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "new" -d 'Create a skill, a plugin or a pack from a template'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "update" -d 'Update packages to the newest versions that the manifest allows'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "outdated" -d 'List the packages that have updates, without writing anything'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "rollback" -d 'Undo the last change, offline'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "status" -d 'Diagnose problems, and show the packages that agents have'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "doctor" -d 'Diagnose problems, and show the packages that agents have'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "import" -d 'Import skills and MCP servers that were installed manually or by other tools'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "skill" -d 'Install, list, create and edit skills'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "pack" -d 'Install, list and create packs'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "plugin" -d 'Install, list and create plugins'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "mcp" -d 'Install, list and check MCP servers'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "marketplace" -d 'Search and sync the catalog, manage its sources, or publish an index'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "audit" -d 'Verify installed files, scan packages and read the audit log'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "run" -d 'Run a task with two participants until they reach consensus, or run a workflow'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "ability" -d 'List and create abilities, the tool sets that can be granted to a run\'s participants'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "agents" -d 'List the supported coding agents'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "cache" -d 'Show, check and clean the package cache'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "completions" -d 'Print a completion script for a shell'
complete -c waggle -n "__fish_waggle_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l limit -d 'The maximum number of catalog packages to suggest' -r
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand suggest" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand search" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand search" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand search" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand search" -l category -d 'Show only packages in this category' -r
complete -c waggle -n "__fish_waggle_using_subcommand search" -l source -l from -d 'Show only packages from this source' -r
complete -c waggle -n "__fish_waggle_using_subcommand search" -l limit -d 'The maximum number of results to show [default: 20, or 50 when browsing]' -r
complete -c waggle -n "__fish_waggle_using_subcommand search" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand search" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand search" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand search" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand search" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand search" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand show" -l file -d 'Print this file of the package' -r
complete -c waggle -n "__fish_waggle_using_subcommand show" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand show" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand show" -l from -d 'Look up the name in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand show" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand show" -l content -d 'Print the instructions that agents would load'
complete -c waggle -n "__fish_waggle_using_subcommand show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand install" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l locked -d 'Fail with exit 4 if the lockfile would change'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand add" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand add" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l locked -d 'Fail with exit 4 if the lockfile would change'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand add" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand uninstall" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand list" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand ls" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ls" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ls" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand ls" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand enable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand disable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand new" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand new" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand new" -l type -d 'The type of the package, instead of TYPE' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand new" -l description -d 'A description of what the package does and when to use it' -r
complete -c waggle -n "__fish_waggle_using_subcommand new" -l dir -d 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand new" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand new" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand new" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand new" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand new" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand new" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand new" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand new" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand update" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand update" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand update" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand update" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand update" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand update" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand update" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand update" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand update" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand update" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand outdated" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand rollback" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand status" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand status" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand status" -l html -d 'Write the report to a self-contained HTML file instead of printing it' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand status" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand status" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand status" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand status" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand status" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand status" -l include-user -d 'Include the user scope\'s packages, hooks and sources in a project\'s HTML report'
complete -c waggle -n "__fish_waggle_using_subcommand status" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -l html -d 'Write the report to a self-contained HTML file instead of printing it' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -l include-user -d 'Include the user scope\'s packages, hooks and sources in a project\'s HTML report'
complete -c waggle -n "__fish_waggle_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand import" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand import" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand import" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand import" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand import" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand import" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand import" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand import" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand import" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand import" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "install" -d 'Install skills from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "add" -d 'Install skills from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "remove" -d 'Remove skills that waggle installed'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "uninstall" -d 'Remove skills that waggle installed'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "list" -d 'List every skill that is visible in this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "show" -d 'Show a skill\'s origin, scan result, files and content'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "enable" -d 'Enable skills for this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "disable" -d 'Disable skills for this workspace, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "new" -d 'Create a skill from a template'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "check" -d 'Check skills strictly against the Agent Skills specification and the gate'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "diff" -d 'Show local modifications to installed skills'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new check diff keep help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from uninstall" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -l all -d 'Include the built-in skills that are not installed'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l file -d 'Print this file of the package' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l from -d 'Look up the name in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -l content -d 'Print the instructions that agents would load'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from enable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from disable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l description -d 'A description of what the package does and when to use it' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l dir -d 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from new" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -l upstream -d 'Compare with the upstream source, so that the diff includes patches recorded by `keep`'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from diff" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from keep" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "install" -d 'Install skills from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove skills that waggle installed'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "list" -d 'List every skill that is visible in this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a skill\'s origin, scan result, files and content'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "enable" -d 'Enable skills for this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "disable" -d 'Disable skills for this workspace, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "new" -d 'Create a skill from a template'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "check" -d 'Check skills strictly against the Agent Skills specification and the gate'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "diff" -d 'Show local modifications to installed skills'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "install" -d 'Install packs; members that are already installed are skipped'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "add" -d 'Install packs; members that are already installed are skipped'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "remove" -d 'Remove packs, and the members that nothing else requires'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "uninstall" -d 'Remove packs, and the members that nothing else requires'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "list" -d 'List the packs and their installation state'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "show" -d 'Show a pack and its members'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "new" -d 'Create a pack from a template'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and not __fish_seen_subcommand_from install add remove uninstall list show new help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from uninstall" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -l from -d 'Look up the name in this catalog source' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l description -d 'A description of what the package does and when to use it' -r
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l dir -d 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from new" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "install" -d 'Install packs; members that are already installed are skipped'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove packs, and the members that nothing else requires'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the packs and their installation state'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a pack and its members'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "new" -d 'Create a pack from a template'
complete -c waggle -n "__fish_waggle_using_subcommand pack; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "install" -d 'Install plugins from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "add" -d 'Install plugins from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "remove" -d 'Remove plugins and all their installed components'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "uninstall" -d 'Remove plugins and all their installed components'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "list" -d 'List the installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "show" -d 'Show a plugin\'s components, the commands that it runs, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "enable" -d 'Enable plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "disable" -d 'Disable plugins, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "new" -d 'Create a plugin from a template'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "diff" -d 'Show local modifications to installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable new diff keep help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from uninstall" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l file -d 'Print this file of the package' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l from -d 'Look up the name in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -l content -d 'Print the instructions that agents would load'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from enable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from disable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l description -d 'A description of what the package does and when to use it' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l dir -d 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from new" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -l upstream -d 'Compare with the upstream source, so that the diff includes patches recorded by `keep`'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from diff" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from keep" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "install" -d 'Install plugins from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove plugins and all their installed components'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a plugin\'s components, the commands that it runs, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "enable" -d 'Enable plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "disable" -d 'Disable plugins, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "new" -d 'Create a plugin from a template'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "diff" -d 'Show local modifications to installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand plugin; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "install" -d 'Install servers from the catalog or the MCP Registry'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "add" -d 'Add a server by its command or its URL'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "remove" -d 'Remove servers from the manifest and from every agent\'s config'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "uninstall" -d 'Remove servers from the manifest and from every agent\'s config'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "list" -d 'List the installed servers, without starting any'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "show" -d 'Show a server\'s entry, the config files that contain it, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "enable" -d 'Restore disabled servers to agents\' config files'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "disable" -d 'Remove servers from agents\' config files, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "check" -d 'Start or connect to servers, and report their health and tools'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and not __fish_seen_subcommand_from install add remove uninstall list show enable disable check help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s i -l input -d 'Set one of the server\'s inputs; for a secret, pass a variable reference such as \'${TOKEN}\'' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l via -d 'The distribution to install [default: the first of the possible values that the server provides]' -r -f -a "npm\t''
pypi\t''
oci\t''
nuget\t''
remote\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l as -d 'Install the server under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l from -d 'Look up the name in this catalog source' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s e -l env -d 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l url -d 'The URL of a remote server' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s H -l header -d 'Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s e -l env -d 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l sse -d 'Use the legacy SSE transport for the remote server'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s a -l agent -d 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l all -d 'Remove every package that waggle installed in this scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from uninstall" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l file -d 'Print this file of the package' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l from -d 'Look up the name in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -l content -d 'Print the instructions that agents would load'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from enable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from disable" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l timeout -d 'The timeout for each server to start and respond' -r
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l pin -d 'Record the servers\' tools in the lockfile, so that a later change fails with exit 4'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l trust -d 'Trust the commands that others added to the project'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -l force -d 'Override HIGH findings in a server\'s tool descriptions'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "install" -d 'Install servers from the catalog or the MCP Registry'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a server by its command or its URL'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove servers from the manifest and from every agent\'s config'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the installed servers, without starting any'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a server\'s entry, the config files that contain it, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "enable" -d 'Restore disabled servers to agents\' config files'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "disable" -d 'Remove servers from agents\' config files, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "check" -d 'Start or connect to servers, and report their health and tools'
complete -c waggle -n "__fish_waggle_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "search" -d 'Search the catalog offline, or with no WORDS, browse it by category'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "show" -d 'Show a package\'s catalog entry, offline'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "install" -d 'Install packages of any kind'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "sync" -d 'Update the local copy of the catalog; exit 1 if a source fails to sync'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "add" -d 'Add a catalog source to the project, or with -g, to the user scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "remove" -d 'Remove a catalog source, including a default one'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "list" -d 'List the catalog sources and their last sync times'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "build" -d 'Add the skills and packs in a directory to a static index'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "yank" -d 'Exclude a published version from new resolutions'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and not __fish_seen_subcommand_from search show install sync add remove list build yank help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l type -d 'Consider only packages of this type' -r -f -a "skill\t''
pack\t''
plugin\t''
mcp\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l category -d 'Show only packages in this category' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l source -l from -d 'Show only packages from this source' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l limit -d 'The maximum number of results to show [default: 20, or 50 when browsing]' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from search" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -l from -d 'Look up the name in this catalog source' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s a -l agent -d 'Add this agent to the manifest [default for a first install: the detected agents]' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s p -l plugin -d 'Select this plugin from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l except -d 'Select every package in the source except this one' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l as -d 'Install the package under this name' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l from -d 'Look up the names in this catalog source, path or URL' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l reason -d 'The reason to record in the waiver' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l expires -d 'The last date on which the waiver is valid, as YYYY-MM-DD' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l all -d 'Select every skill, or every plugin, in the source'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s l -l list -d 'List the packages in the source without installing them'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l discard-edits -d 'Overwrite or remove a package that has local modifications, keeping a backup'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l force -d 'Override HIGH findings, and record a waiver in the manifest'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -l trust -d 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -l full -d 'Fetch every entry again instead of syncing incrementally'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from sync" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l kind -d 'The kind of source [default: detected from its content]' -r -f -a "git\t''
well-known\t''
mcp-registry\t''
index\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l token-env -d 'Send this environment variable\'s value as a bearer token to the source\'s origin; recorded in the user config' -r
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l out -d 'The output directory for the index; the versions already in it are kept' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l force -d 'Publish despite HIGH findings; the gate still checks the package on install'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from build" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l out -d 'The directory that contains the index' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l undo -d 'Undo the yank, so that the version can be selected again'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from yank" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "search" -d 'Search the catalog offline, or with no WORDS, browse it by category'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a package\'s catalog entry, offline'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "install" -d 'Install packages of any kind'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "sync" -d 'Update the local copy of the catalog; exit 1 if a source fails to sync'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a catalog source to the project, or with -g, to the user scope'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove a catalog source, including a default one'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the catalog sources and their last sync times'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "build" -d 'Add the skills and packs in a directory to a static index'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "yank" -d 'Exclude a published version from new resolutions'
complete -c waggle -n "__fish_waggle_using_subcommand marketplace; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "verify" -d 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "scan" -d 'Run the gate without installing; exit 3 if it would block'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "review" -d 'Review a package with two model participants, which can raise its severity but not lower it'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "rules" -d 'List the gate\'s rules, or explain one'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "sbom" -d 'Print the lockfile as a CycloneDX bill of materials'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "log" -d 'Show the audit log, newest first; exit 4 if its hash chain is broken'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and not __fish_seen_subcommand_from verify scan review rules sbom log help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -l strict -d 'Also fail on runtime files that git does not track, such as __pycache__, node_modules or .env'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l fail-on -d 'Exit 3 only on a policy violation, or an unwaived finding of at least this severity [default: the threshold that `install` uses]' -r -f -a "low\t''
medium\t''
high\t''
critical\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l waivers -d 'Also apply this manifest\'s policy, and use only its waivers' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l base -d 'Like --waivers, with the manifests at this git ref, such as the base branch of a pull request' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l format -d 'The output format' -r -f -a "text\t''
json\t''
sarif\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -l trust -d 'Trust the manifest\'s waivers for the scanned packages'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from scan" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s s -l skill -d 'Select this skill from the source, by name or path' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l from -d 'Look up the name in this catalog source' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s m -l model -d 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l max-turns -d 'Stop after this many turns' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l max-tokens -d 'Stop after this many tokens, not counting cached ones [default: 2000000]' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l max-time -d 'Stop after this duration, such as 90s or 10m [default: 30m]' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l markdown -d 'Also write the transcript as Markdown' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from review" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from rules" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from sbom" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l package -d 'Show only the events for this package' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l action -d 'Show only the events with this action; `override` matches any action that a waiver allowed' -r -f -a "install\t''
restore\t''
update\t''
remove\t''
enable\t''
disable\t''
keep\t''
rollback\t''
block\t''
pin\t''
review\t''
link\t''
sync\t''
override\t''"
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l since -d 'Show the events since this date (UTC), timestamp or duration before now, such as 7d' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l until -d 'Show the events up to and including this date or timestamp' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l limit -d 'The maximum number of events to show [default: 200, or all with --json]' -r
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from log" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "scan" -d 'Run the gate without installing; exit 3 if it would block'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "review" -d 'Review a package with two model participants, which can raise its severity but not lower it'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "rules" -d 'List the gate\'s rules, or explain one'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "sbom" -d 'Print the lockfile as a CycloneDX bill of materials'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "log" -d 'Show the audit log, newest first; exit 4 if its hash chain is broken'
complete -c waggle -n "__fish_waggle_using_subcommand audit; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand run" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand run" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand run" -s f -l file -d 'Append the contents of this file to the task' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand run" -s p -l preset -d 'The preset that defines the two participants [default: code-review]' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -s w -l workflow -d 'Run the steps of this workflow instead of a preset' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l config -d 'Read the two participants from this JSON or TOML file' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand run" -l grant -d 'Grant this ability to every participant, or to the one with the label or number AGENT' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -s m -l model -d 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l max-turns -d 'Stop after this many turns' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l max-tokens -d 'Stop after this many tokens, not counting cached ones [default: 2000000]' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l max-time -d 'Stop after this duration, such as 90s or 10m [default: 30m]' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l markdown -d 'Also write the transcript as Markdown' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand run" -l max-tool-calls -d 'Stop after this many tool calls [default: 200]' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l resume -d 'Resume a run, by default the latest in this workspace; TASK is then a message to its participants' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -l show -d 'Print an earlier run, by default the latest in this workspace' -r
complete -c waggle -n "__fish_waggle_using_subcommand run" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand run" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand run" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand run" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand run" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand run" -l trust -d 'Trust the hooks, tools, servers and abilities that others added to the project'
complete -c waggle -n "__fish_waggle_using_subcommand run" -s l -l list -d 'List the presets, workflows, commands and latest runs'
complete -c waggle -n "__fish_waggle_using_subcommand run" -l dry-run -d 'Print the prompts and tools without calling a model or a tool'
complete -c waggle -n "__fish_waggle_using_subcommand run" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -f -a "list" -d 'List the abilities, by group'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -f -a "show" -d 'Show an ability\'s tools'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -f -a "new" -d 'Create an ability from a template'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and not __fish_seen_subcommand_from list show new help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -l description -d 'A description of what the ability allows a participant to do' -r
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from new" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the abilities, by group'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show an ability\'s tools'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from help" -f -a "new" -d 'Create an ability from a template'
complete -c waggle -n "__fish_waggle_using_subcommand ability; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand agents" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand agents" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand agents" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -f -a "show" -d 'Show the cache\'s location and size (the default)'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -f -a "check" -d 'Verify the digest of every cached package; exit 4 if one is corrupt'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -f -a "prune" -d 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -f -a "clean" -d 'Remove all cached packages except disabled ones; installed skills are not affected'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and not __fish_seen_subcommand_from show check prune clean help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from prune" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -l dry-run -d 'Print the plan and change nothing'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s y -l yes -d 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from clean" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show the cache\'s location and size (the default)'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "check" -d 'Verify the digest of every cached package; exit 4 if one is corrupt'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "prune" -d 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "clean" -d 'Remove all cached packages except disabled ones; installed skills are not affected'
complete -c waggle -n "__fish_waggle_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -s C -d 'Run as if started in DIR' -r -F
complete -c waggle -n "__fish_waggle_using_subcommand completions" -l color -d 'When to use color; setting NO_COLOR also disables it' -r -f -a "auto\t''
always\t''
never\t''"
complete -c waggle -n "__fish_waggle_using_subcommand completions" -s g -l global -d 'Use the user scope instead of the project scope'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -l offline -d 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -l json -d 'Print one JSON object'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -s v -l verbose -d 'Print every row and log every step; -vv logs more'
complete -c waggle -n "__fish_waggle_using_subcommand completions" -s h -l help -d 'Print help'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "suggest" -d 'Suggest packages that fit this project, and skills that its dependencies ship'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "search" -d 'Search the catalog offline, or with no WORDS, browse it by category'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "show" -d 'Show a package\'s metadata, files, findings and context cost, or its text, without installing it'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "install" -d 'Install packages, or with no SPEC, restore the packages in the lockfile'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "remove" -d 'Remove packages of any kind'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "list" -d 'List the installed packages of every kind'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "enable" -d 'Enable packages of any kind'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "disable" -d 'Disable packages of any kind, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "new" -d 'Create a skill, a plugin or a pack from a template'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "update" -d 'Update packages to the newest versions that the manifest allows'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "outdated" -d 'List the packages that have updates, without writing anything'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "rollback" -d 'Undo the last change, offline'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "status" -d 'Diagnose problems, and show the packages that agents have'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "import" -d 'Import skills and MCP servers that were installed manually or by other tools'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "skill" -d 'Install, list, create and edit skills'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "pack" -d 'Install, list and create packs'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "plugin" -d 'Install, list and create plugins'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "mcp" -d 'Install, list and check MCP servers'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "marketplace" -d 'Search and sync the catalog, manage its sources, or publish an index'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "audit" -d 'Verify installed files, scan packages and read the audit log'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "run" -d 'Run a task with two participants until they reach consensus, or run a workflow'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "ability" -d 'List and create abilities, the tool sets that can be granted to a run\'s participants'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "agents" -d 'List the supported coding agents'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "cache" -d 'Show, check and clean the package cache'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "completions" -d 'Print a completion script for a shell'
complete -c waggle -n "__fish_waggle_using_subcommand help; and not __fish_seen_subcommand_from suggest search show install remove list enable disable new update outdated rollback status import skill pack plugin mcp marketplace audit run ability agents cache completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "install" -d 'Install skills from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "remove" -d 'Remove skills that waggle installed'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "list" -d 'List every skill that is visible in this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "show" -d 'Show a skill\'s origin, scan result, files and content'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "enable" -d 'Enable skills for this workspace'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "disable" -d 'Disable skills for this workspace, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "new" -d 'Create a skill from a template'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "check" -d 'Check skills strictly against the Agent Skills specification and the gate'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "diff" -d 'Show local modifications to installed skills'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a "install" -d 'Install packs; members that are already installed are skipped'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a "remove" -d 'Remove packs, and the members that nothing else requires'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a "list" -d 'List the packs and their installation state'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a "show" -d 'Show a pack and its members'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a "new" -d 'Create a pack from a template'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "install" -d 'Install plugins from the catalog, a path, a repository or an archive'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "remove" -d 'Remove plugins and all their installed components'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "list" -d 'List the installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "show" -d 'Show a plugin\'s components, the commands that it runs, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "enable" -d 'Enable plugins'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "disable" -d 'Disable plugins, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "new" -d 'Create a plugin from a template'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "diff" -d 'Show local modifications to installed plugins'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from plugin" -f -a "keep" -d 'Record local modifications as a patch, which is applied on install and merged on update'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "install" -d 'Install servers from the catalog or the MCP Registry'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "add" -d 'Add a server by its command or its URL'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "remove" -d 'Remove servers from the manifest and from every agent\'s config'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "list" -d 'List the installed servers, without starting any'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "show" -d 'Show a server\'s entry, the config files that contain it, and its scan result'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "enable" -d 'Restore disabled servers to agents\' config files'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "disable" -d 'Remove servers from agents\' config files, keeping their lockfile entries'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "check" -d 'Start or connect to servers, and report their health and tools'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "search" -d 'Search the catalog offline, or with no WORDS, browse it by category'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "show" -d 'Show a package\'s catalog entry, offline'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "install" -d 'Install packages of any kind'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "sync" -d 'Update the local copy of the catalog; exit 1 if a source fails to sync'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "add" -d 'Add a catalog source to the project, or with -g, to the user scope'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "remove" -d 'Remove a catalog source, including a default one'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "list" -d 'List the catalog sources and their last sync times'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "build" -d 'Add the skills and packs in a directory to a static index'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from marketplace" -f -a "yank" -d 'Exclude a published version from new resolutions'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "verify" -d 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "scan" -d 'Run the gate without installing; exit 3 if it would block'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "review" -d 'Review a package with two model participants, which can raise its severity but not lower it'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "rules" -d 'List the gate\'s rules, or explain one'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "sbom" -d 'Print the lockfile as a CycloneDX bill of materials'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from audit" -f -a "log" -d 'Show the audit log, newest first; exit 4 if its hash chain is broken'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from ability" -f -a "list" -d 'List the abilities, by group'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from ability" -f -a "show" -d 'Show an ability\'s tools'
complete -c waggle -n "__fish_waggle_using_subcommand help; and __fish_seen_subcommand_from ability" -f -a "new" -d 'Create an ability from a template'

function __fish_waggle_names
    command waggle complete -- (commandline -opc)[2..] (commandline -ct) 2>/dev/null | string replace -r '^--[^=]*=' ''
end
complete -c waggle -n '__fish_waggle_names | string length -q' -f -a '(__fish_waggle_names)'
for option in agent preset workflow grant resume show from source package
    complete -c waggle -n '__fish_waggle_names | string length -q' -l $option -x -a '(__fish_waggle_names)'
end
