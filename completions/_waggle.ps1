
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'waggle' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'waggle'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'waggle' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('suggest', 'suggest', [CompletionResultType]::ParameterValue, 'Suggest packages that fit this project, and skills that its dependencies ship')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search the catalog offline, or with no WORDS, browse it by category')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a package''s metadata, files, findings and context cost, or its text, without installing it')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packages, or with no SPEC, restore the packages in the lockfile')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Install packages, or with no SPEC, restore the packages in the lockfile')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove packages of any kind')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove packages of any kind')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed packages of every kind')
            [CompletionResult]::new('ls', 'ls', [CompletionResultType]::ParameterValue, 'List the installed packages of every kind')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable packages of any kind')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable packages of any kind, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a skill, a plugin or a pack from a template')
            [CompletionResult]::new('update', 'update', [CompletionResultType]::ParameterValue, 'Update packages to the newest versions that the manifest allows')
            [CompletionResult]::new('outdated', 'outdated', [CompletionResultType]::ParameterValue, 'List the packages that have updates, without writing anything')
            [CompletionResult]::new('rollback', 'rollback', [CompletionResultType]::ParameterValue, 'Undo the last change, offline')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Diagnose problems, and show the packages that agents have')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Diagnose problems, and show the packages that agents have')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Import skills and MCP servers that were installed manually or by other tools')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'Install, list, create and edit skills')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Install, list and create packs')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Install, list and create plugins')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Install, list and check MCP servers')
            [CompletionResult]::new('marketplace', 'marketplace', [CompletionResultType]::ParameterValue, 'Search and sync the catalog, manage its sources, or publish an index')
            [CompletionResult]::new('audit', 'audit', [CompletionResultType]::ParameterValue, 'Verify installed files, scan packages and read the audit log')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run a task with two participants until they reach consensus, or run a workflow')
            [CompletionResult]::new('ability', 'ability', [CompletionResultType]::ParameterValue, 'List and create abilities, the tool sets that can be granted to a run''s participants')
            [CompletionResult]::new('agents', 'agents', [CompletionResultType]::ParameterValue, 'List the supported coding agents')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show, check and clean the package cache')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;suggest' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The maximum number of catalog packages to suggest')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;search' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('--category', '--category', [CompletionResultType]::ParameterName, 'Show only packages in this category')
            [CompletionResult]::new('--source', '--source', [CompletionResultType]::ParameterName, 'Show only packages from this source')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Show only packages from this source')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The maximum number of results to show [default: 20, or 50 when browsing]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Print this file of the package')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source, path or URL')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--content', '--content', [CompletionResultType]::ParameterName, 'Print the instructions that agents would load')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--locked', '--locked', [CompletionResultType]::ParameterName, 'Fail with exit 4 if the lockfile would change')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--locked', '--locked', [CompletionResultType]::ParameterName, 'Fail with exit 4 if the lockfile would change')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;ls' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;enable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;disable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The type of the package, instead of TYPE')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'A description of what the package does and when to use it')
            [CompletionResult]::new('--dir', '--dir', [CompletionResultType]::ParameterName, 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;update' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;outdated' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;rollback' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;status' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--html', '--html', [CompletionResultType]::ParameterName, 'Write the report to a self-contained HTML file instead of printing it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--include-user', '--include-user', [CompletionResultType]::ParameterName, 'Include the user scope''s packages, hooks and sources in a project''s HTML report')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;doctor' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--html', '--html', [CompletionResultType]::ParameterName, 'Write the report to a self-contained HTML file instead of printing it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--include-user', '--include-user', [CompletionResultType]::ParameterName, 'Include the user scope''s packages, hooks and sources in a project''s HTML report')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;import' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install skills from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Install skills from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove skills that waggle installed')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove skills that waggle installed')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every skill that is visible in this workspace')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill''s origin, scan result, files and content')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable skills for this workspace')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable skills for this workspace, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a skill from a template')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check skills strictly against the Agent Skills specification and the gate')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed skills')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;skill;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Include the built-in skills that are not installed')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Print this file of the package')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source, path or URL')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--content', '--content', [CompletionResultType]::ParameterName, 'Print the instructions that agents would load')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;enable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;disable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'A description of what the package does and when to use it')
            [CompletionResult]::new('--dir', '--dir', [CompletionResultType]::ParameterName, 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;check' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;diff' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--upstream', '--upstream', [CompletionResultType]::ParameterName, 'Compare with the upstream source, so that the diff includes patches recorded by `keep`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;keep' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;skill;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install skills from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove skills that waggle installed')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every skill that is visible in this workspace')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill''s origin, scan result, files and content')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable skills for this workspace')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable skills for this workspace, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a skill from a template')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check skills strictly against the Agent Skills specification and the gate')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed skills')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;skill;help;install' {
            break
        }
        'waggle;skill;help;remove' {
            break
        }
        'waggle;skill;help;list' {
            break
        }
        'waggle;skill;help;show' {
            break
        }
        'waggle;skill;help;enable' {
            break
        }
        'waggle;skill;help;disable' {
            break
        }
        'waggle;skill;help;new' {
            break
        }
        'waggle;skill;help;check' {
            break
        }
        'waggle;skill;help;diff' {
            break
        }
        'waggle;skill;help;keep' {
            break
        }
        'waggle;skill;help;help' {
            break
        }
        'waggle;pack' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packs; members that are already installed are skipped')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Install packs; members that are already installed are skipped')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove packs, and the members that nothing else requires')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove packs, and the members that nothing else requires')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the packs and their installation state')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a pack and its members')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a pack from a template')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;pack;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'A description of what the package does and when to use it')
            [CompletionResult]::new('--dir', '--dir', [CompletionResultType]::ParameterName, 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;pack;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packs; members that are already installed are skipped')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove packs, and the members that nothing else requires')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the packs and their installation state')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a pack and its members')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a pack from a template')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;pack;help;install' {
            break
        }
        'waggle;pack;help;remove' {
            break
        }
        'waggle;pack;help;list' {
            break
        }
        'waggle;pack;help;show' {
            break
        }
        'waggle;pack;help;new' {
            break
        }
        'waggle;pack;help;help' {
            break
        }
        'waggle;plugin' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install plugins from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Install plugins from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove plugins and all their installed components')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove plugins and all their installed components')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed plugins')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a plugin''s components, the commands that it runs, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable plugins')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable plugins, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a plugin from a template')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed plugins')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;plugin;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Print this file of the package')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source, path or URL')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--content', '--content', [CompletionResultType]::ParameterName, 'Print the instructions that agents would load')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;enable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;disable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'A description of what the package does and when to use it')
            [CompletionResult]::new('--dir', '--dir', [CompletionResultType]::ParameterName, 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;diff' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--upstream', '--upstream', [CompletionResultType]::ParameterName, 'Compare with the upstream source, so that the diff includes patches recorded by `keep`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;keep' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;plugin;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install plugins from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove plugins and all their installed components')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed plugins')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a plugin''s components, the commands that it runs, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable plugins')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable plugins, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a plugin from a template')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed plugins')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;plugin;help;install' {
            break
        }
        'waggle;plugin;help;remove' {
            break
        }
        'waggle;plugin;help;list' {
            break
        }
        'waggle;plugin;help;show' {
            break
        }
        'waggle;plugin;help;enable' {
            break
        }
        'waggle;plugin;help;disable' {
            break
        }
        'waggle;plugin;help;new' {
            break
        }
        'waggle;plugin;help;diff' {
            break
        }
        'waggle;plugin;help;keep' {
            break
        }
        'waggle;plugin;help;help' {
            break
        }
        'waggle;mcp' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install servers from the catalog or the MCP Registry')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a server by its command or its URL')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove servers from the manifest and from every agent''s config')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove servers from the manifest and from every agent''s config')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed servers, without starting any')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a server''s entry, the config files that contain it, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Restore disabled servers to agents'' config files')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Remove servers from agents'' config files, keeping their lockfile entries')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Start or connect to servers, and report their health and tools')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;mcp;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Set one of the server''s inputs; for a secret, pass a variable reference such as ''${TOKEN}''')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Set one of the server''s inputs; for a secret, pass a variable reference such as ''${TOKEN}''')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'The distribution to install [default: the first of the possible values that the server provides]')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the server under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The URL of a remote server')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--sse', '--sse', [CompletionResultType]::ParameterName, 'Use the legacy SSE transport for the remote server')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every package that waggle installed in this scope')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Print this file of the package')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source, path or URL')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--content', '--content', [CompletionResultType]::ParameterName, 'Print the instructions that agents would load')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;enable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;disable' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;check' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'The timeout for each server to start and respond')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--pin', '--pin', [CompletionResultType]::ParameterName, 'Record the servers'' tools in the lockfile, so that a later change fails with exit 4')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the commands that others added to the project')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings in a server''s tool descriptions')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;mcp;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install servers from the catalog or the MCP Registry')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a server by its command or its URL')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove servers from the manifest and from every agent''s config')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed servers, without starting any')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a server''s entry, the config files that contain it, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Restore disabled servers to agents'' config files')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Remove servers from agents'' config files, keeping their lockfile entries')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Start or connect to servers, and report their health and tools')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;mcp;help;install' {
            break
        }
        'waggle;mcp;help;add' {
            break
        }
        'waggle;mcp;help;remove' {
            break
        }
        'waggle;mcp;help;list' {
            break
        }
        'waggle;mcp;help;show' {
            break
        }
        'waggle;mcp;help;enable' {
            break
        }
        'waggle;mcp;help;disable' {
            break
        }
        'waggle;mcp;help;check' {
            break
        }
        'waggle;mcp;help;help' {
            break
        }
        'waggle;marketplace' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search the catalog offline, or with no WORDS, browse it by category')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a package''s catalog entry, offline')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packages of any kind')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Update the local copy of the catalog; exit 1 if a source fails to sync')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a catalog source to the project, or with -g, to the user scope')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove a catalog source, including a default one')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the catalog sources and their last sync times')
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Add the skills and packs in a directory to a static index')
            [CompletionResult]::new('yank', 'yank', [CompletionResultType]::ParameterValue, 'Exclude a published version from new resolutions')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;marketplace;search' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'Consider only packages of this type')
            [CompletionResult]::new('--category', '--category', [CompletionResultType]::ParameterName, 'Show only packages in this category')
            [CompletionResult]::new('--source', '--source', [CompletionResultType]::ParameterName, 'Show only packages from this source')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Show only packages from this source')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The maximum number of results to show [default: 20, or 50 when browsing]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Add this agent to the manifest [default for a first install: the detected agents]')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--plugin', '--plugin', [CompletionResultType]::ParameterName, 'Select this plugin from the source, by name or path')
            [CompletionResult]::new('--except', '--except', [CompletionResultType]::ParameterName, 'Select every package in the source except this one')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Install the package under this name')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the names in this catalog source, path or URL')
            [CompletionResult]::new('--reason', '--reason', [CompletionResultType]::ParameterName, 'The reason to record in the waiver')
            [CompletionResult]::new('--expires', '--expires', [CompletionResultType]::ParameterName, 'The last date on which the waiver is valid, as YYYY-MM-DD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Select every skill, or every plugin, in the source')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the packages in the source without installing them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--discard-edits', '--discard-edits', [CompletionResultType]::ParameterName, 'Overwrite or remove a package that has local modifications, keeping a backup')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Override HIGH findings, and record a waiver in the manifest')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the waivers and commands that others added to the project, and the permissions that an update adds')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;sync' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--full', '--full', [CompletionResultType]::ParameterName, 'Fetch every entry again instead of syncing incrementally')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;add' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'The kind of source [default: detected from its content]')
            [CompletionResult]::new('--token-env', '--token-env', [CompletionResultType]::ParameterName, 'Send this environment variable''s value as a bearer token to the source''s origin; recorded in the user config')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;remove' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;build' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'The output directory for the index; the versions already in it are kept')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Publish despite HIGH findings; the gate still checks the package on install')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;yank' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'The directory that contains the index')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--undo', '--undo', [CompletionResultType]::ParameterName, 'Undo the yank, so that the version can be selected again')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;marketplace;help' {
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search the catalog offline, or with no WORDS, browse it by category')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a package''s catalog entry, offline')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packages of any kind')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Update the local copy of the catalog; exit 1 if a source fails to sync')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a catalog source to the project, or with -g, to the user scope')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove a catalog source, including a default one')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the catalog sources and their last sync times')
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Add the skills and packs in a directory to a static index')
            [CompletionResult]::new('yank', 'yank', [CompletionResultType]::ParameterValue, 'Exclude a published version from new resolutions')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;marketplace;help;search' {
            break
        }
        'waggle;marketplace;help;show' {
            break
        }
        'waggle;marketplace;help;install' {
            break
        }
        'waggle;marketplace;help;sync' {
            break
        }
        'waggle;marketplace;help;add' {
            break
        }
        'waggle;marketplace;help;remove' {
            break
        }
        'waggle;marketplace;help;list' {
            break
        }
        'waggle;marketplace;help;build' {
            break
        }
        'waggle;marketplace;help;yank' {
            break
        }
        'waggle;marketplace;help;help' {
            break
        }
        'waggle;audit' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not')
            [CompletionResult]::new('scan', 'scan', [CompletionResultType]::ParameterValue, 'Run the gate without installing; exit 3 if it would block')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Review a package with two model participants, which can raise its severity but not lower it')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List the gate''s rules, or explain one')
            [CompletionResult]::new('sbom', 'sbom', [CompletionResultType]::ParameterValue, 'Print the lockfile as a CycloneDX bill of materials')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show the audit log, newest first; exit 4 if its hash chain is broken')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;audit;verify' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Also fail on runtime files that git does not track, such as __pycache__, node_modules or .env')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;scan' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit 3 only on a policy violation, or an unwaived finding of at least this severity [default: the threshold that `install` uses]')
            [CompletionResult]::new('--waivers', '--waivers', [CompletionResultType]::ParameterName, 'Also apply this manifest''s policy, and use only its waivers')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Like --waivers, with the manifests at this git ref, such as the base branch of a pull request')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the manifest''s waivers for the scanned packages')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;review' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Select this skill from the source, by name or path')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Look up the name in this catalog source')
            [CompletionResult]::new('-m', '-m', [CompletionResultType]::ParameterName, 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]')
            [CompletionResult]::new('--max-turns', '--max-turns', [CompletionResultType]::ParameterName, 'Stop after this many turns')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop after this many tokens, not counting cached ones [default: 2000000]')
            [CompletionResult]::new('--max-time', '--max-time', [CompletionResultType]::ParameterName, 'Stop after this duration, such as 90s or 10m [default: 30m]')
            [CompletionResult]::new('--markdown', '--markdown', [CompletionResultType]::ParameterName, 'Also write the transcript as Markdown')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;rules' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;sbom' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;log' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--package', '--package', [CompletionResultType]::ParameterName, 'Show only the events for this package')
            [CompletionResult]::new('--action', '--action', [CompletionResultType]::ParameterName, 'Show only the events with this action; `override` matches any action that a waiver allowed')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Show the events since this date (UTC), timestamp or duration before now, such as 7d')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Show the events up to and including this date or timestamp')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The maximum number of events to show [default: 200, or all with --json]')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;audit;help' {
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not')
            [CompletionResult]::new('scan', 'scan', [CompletionResultType]::ParameterValue, 'Run the gate without installing; exit 3 if it would block')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Review a package with two model participants, which can raise its severity but not lower it')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List the gate''s rules, or explain one')
            [CompletionResult]::new('sbom', 'sbom', [CompletionResultType]::ParameterValue, 'Print the lockfile as a CycloneDX bill of materials')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show the audit log, newest first; exit 4 if its hash chain is broken')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;audit;help;verify' {
            break
        }
        'waggle;audit;help;scan' {
            break
        }
        'waggle;audit;help;review' {
            break
        }
        'waggle;audit;help;rules' {
            break
        }
        'waggle;audit;help;sbom' {
            break
        }
        'waggle;audit;help;log' {
            break
        }
        'waggle;audit;help;help' {
            break
        }
        'waggle;run' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Append the contents of this file to the task')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Append the contents of this file to the task')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'The preset that defines the two participants [default: code-review]')
            [CompletionResult]::new('--preset', '--preset', [CompletionResultType]::ParameterName, 'The preset that defines the two participants [default: code-review]')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Run the steps of this workflow instead of a preset')
            [CompletionResult]::new('--workflow', '--workflow', [CompletionResultType]::ParameterName, 'Run the steps of this workflow instead of a preset')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Read the two participants from this JSON or TOML file')
            [CompletionResult]::new('--grant', '--grant', [CompletionResultType]::ParameterName, 'Grant this ability to every participant, or to the one with the label or number AGENT')
            [CompletionResult]::new('-m', '-m', [CompletionResultType]::ParameterName, 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]')
            [CompletionResult]::new('--max-turns', '--max-turns', [CompletionResultType]::ParameterName, 'Stop after this many turns')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop after this many tokens, not counting cached ones [default: 2000000]')
            [CompletionResult]::new('--max-time', '--max-time', [CompletionResultType]::ParameterName, 'Stop after this duration, such as 90s or 10m [default: 30m]')
            [CompletionResult]::new('--markdown', '--markdown', [CompletionResultType]::ParameterName, 'Also write the transcript as Markdown')
            [CompletionResult]::new('--max-tool-calls', '--max-tool-calls', [CompletionResultType]::ParameterName, 'Stop after this many tool calls [default: 200]')
            [CompletionResult]::new('--resume', '--resume', [CompletionResultType]::ParameterName, 'Resume a run, by default the latest in this workspace; TASK is then a message to its participants')
            [CompletionResult]::new('--show', '--show', [CompletionResultType]::ParameterName, 'Print an earlier run, by default the latest in this workspace')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the hooks, tools, servers and abilities that others added to the project')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'List the presets, workflows, commands and latest runs')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the presets, workflows, commands and latest runs')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the prompts and tools without calling a model or a tool')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;ability' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the abilities, by group')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an ability''s tools')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create an ability from a template')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;ability;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;ability;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;ability;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'A description of what the ability allows a participant to do')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;ability;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the abilities, by group')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an ability''s tools')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create an ability from a template')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;ability;help;list' {
            break
        }
        'waggle;ability;help;show' {
            break
        }
        'waggle;ability;help;new' {
            break
        }
        'waggle;ability;help;help' {
            break
        }
        'waggle;agents' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;cache' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show the cache''s location and size (the default)')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Verify the digest of every cached package; exit 4 if one is corrupt')
            [CompletionResult]::new('prune', 'prune', [CompletionResultType]::ParameterValue, 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to')
            [CompletionResult]::new('clean', 'clean', [CompletionResultType]::ParameterValue, 'Remove all cached packages except disabled ones; installed skills are not affected')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;cache;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;cache;check' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;cache;prune' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;cache;clean' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the plan and change nothing')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;cache;help' {
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show the cache''s location and size (the default)')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Verify the digest of every cached package; exit 4 if one is corrupt')
            [CompletionResult]::new('prune', 'prune', [CompletionResultType]::ParameterValue, 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to')
            [CompletionResult]::new('clean', 'clean', [CompletionResultType]::ParameterValue, 'Remove all cached packages except disabled ones; installed skills are not affected')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;cache;help;show' {
            break
        }
        'waggle;cache;help;check' {
            break
        }
        'waggle;cache;help;prune' {
            break
        }
        'waggle;cache;help;clean' {
            break
        }
        'waggle;cache;help;help' {
            break
        }
        'waggle;completions' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use color; setting NO_COLOR also disables it')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--global', '--global', [CompletionResultType]::ParameterName, 'Use the user scope instead of the project scope')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Disable network access; equivalent to setting WAGGLE_OFFLINE')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only data, warnings and errors')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print every row and log every step; -vv logs more')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'waggle;help' {
            [CompletionResult]::new('suggest', 'suggest', [CompletionResultType]::ParameterValue, 'Suggest packages that fit this project, and skills that its dependencies ship')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search the catalog offline, or with no WORDS, browse it by category')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a package''s metadata, files, findings and context cost, or its text, without installing it')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packages, or with no SPEC, restore the packages in the lockfile')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove packages of any kind')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed packages of every kind')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable packages of any kind')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable packages of any kind, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a skill, a plugin or a pack from a template')
            [CompletionResult]::new('update', 'update', [CompletionResultType]::ParameterValue, 'Update packages to the newest versions that the manifest allows')
            [CompletionResult]::new('outdated', 'outdated', [CompletionResultType]::ParameterValue, 'List the packages that have updates, without writing anything')
            [CompletionResult]::new('rollback', 'rollback', [CompletionResultType]::ParameterValue, 'Undo the last change, offline')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Diagnose problems, and show the packages that agents have')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Import skills and MCP servers that were installed manually or by other tools')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'Install, list, create and edit skills')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Install, list and create packs')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Install, list and create plugins')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Install, list and check MCP servers')
            [CompletionResult]::new('marketplace', 'marketplace', [CompletionResultType]::ParameterValue, 'Search and sync the catalog, manage its sources, or publish an index')
            [CompletionResult]::new('audit', 'audit', [CompletionResultType]::ParameterValue, 'Verify installed files, scan packages and read the audit log')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run a task with two participants until they reach consensus, or run a workflow')
            [CompletionResult]::new('ability', 'ability', [CompletionResultType]::ParameterValue, 'List and create abilities, the tool sets that can be granted to a run''s participants')
            [CompletionResult]::new('agents', 'agents', [CompletionResultType]::ParameterValue, 'List the supported coding agents')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show, check and clean the package cache')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'waggle;help;suggest' {
            break
        }
        'waggle;help;search' {
            break
        }
        'waggle;help;show' {
            break
        }
        'waggle;help;install' {
            break
        }
        'waggle;help;remove' {
            break
        }
        'waggle;help;list' {
            break
        }
        'waggle;help;enable' {
            break
        }
        'waggle;help;disable' {
            break
        }
        'waggle;help;new' {
            break
        }
        'waggle;help;update' {
            break
        }
        'waggle;help;outdated' {
            break
        }
        'waggle;help;rollback' {
            break
        }
        'waggle;help;status' {
            break
        }
        'waggle;help;import' {
            break
        }
        'waggle;help;skill' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install skills from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove skills that waggle installed')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every skill that is visible in this workspace')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill''s origin, scan result, files and content')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable skills for this workspace')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable skills for this workspace, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a skill from a template')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check skills strictly against the Agent Skills specification and the gate')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed skills')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            break
        }
        'waggle;help;skill;install' {
            break
        }
        'waggle;help;skill;remove' {
            break
        }
        'waggle;help;skill;list' {
            break
        }
        'waggle;help;skill;show' {
            break
        }
        'waggle;help;skill;enable' {
            break
        }
        'waggle;help;skill;disable' {
            break
        }
        'waggle;help;skill;new' {
            break
        }
        'waggle;help;skill;check' {
            break
        }
        'waggle;help;skill;diff' {
            break
        }
        'waggle;help;skill;keep' {
            break
        }
        'waggle;help;pack' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packs; members that are already installed are skipped')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove packs, and the members that nothing else requires')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the packs and their installation state')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a pack and its members')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a pack from a template')
            break
        }
        'waggle;help;pack;install' {
            break
        }
        'waggle;help;pack;remove' {
            break
        }
        'waggle;help;pack;list' {
            break
        }
        'waggle;help;pack;show' {
            break
        }
        'waggle;help;pack;new' {
            break
        }
        'waggle;help;plugin' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install plugins from the catalog, a path, a repository or an archive')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove plugins and all their installed components')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed plugins')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a plugin''s components, the commands that it runs, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Enable plugins')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Disable plugins, keeping their lockfile entries')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create a plugin from a template')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show local modifications to installed plugins')
            [CompletionResult]::new('keep', 'keep', [CompletionResultType]::ParameterValue, 'Record local modifications as a patch, which is applied on install and merged on update')
            break
        }
        'waggle;help;plugin;install' {
            break
        }
        'waggle;help;plugin;remove' {
            break
        }
        'waggle;help;plugin;list' {
            break
        }
        'waggle;help;plugin;show' {
            break
        }
        'waggle;help;plugin;enable' {
            break
        }
        'waggle;help;plugin;disable' {
            break
        }
        'waggle;help;plugin;new' {
            break
        }
        'waggle;help;plugin;diff' {
            break
        }
        'waggle;help;plugin;keep' {
            break
        }
        'waggle;help;mcp' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install servers from the catalog or the MCP Registry')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a server by its command or its URL')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove servers from the manifest and from every agent''s config')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the installed servers, without starting any')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a server''s entry, the config files that contain it, and its scan result')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Restore disabled servers to agents'' config files')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Remove servers from agents'' config files, keeping their lockfile entries')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Start or connect to servers, and report their health and tools')
            break
        }
        'waggle;help;mcp;install' {
            break
        }
        'waggle;help;mcp;add' {
            break
        }
        'waggle;help;mcp;remove' {
            break
        }
        'waggle;help;mcp;list' {
            break
        }
        'waggle;help;mcp;show' {
            break
        }
        'waggle;help;mcp;enable' {
            break
        }
        'waggle;help;mcp;disable' {
            break
        }
        'waggle;help;mcp;check' {
            break
        }
        'waggle;help;marketplace' {
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search the catalog offline, or with no WORDS, browse it by category')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a package''s catalog entry, offline')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Install packages of any kind')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Update the local copy of the catalog; exit 1 if a source fails to sync')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add a catalog source to the project, or with -g, to the user scope')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove a catalog source, including a default one')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the catalog sources and their last sync times')
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Add the skills and packs in a directory to a static index')
            [CompletionResult]::new('yank', 'yank', [CompletionResultType]::ParameterValue, 'Exclude a published version from new resolutions')
            break
        }
        'waggle;help;marketplace;search' {
            break
        }
        'waggle;help;marketplace;show' {
            break
        }
        'waggle;help;marketplace;install' {
            break
        }
        'waggle;help;marketplace;sync' {
            break
        }
        'waggle;help;marketplace;add' {
            break
        }
        'waggle;help;marketplace;remove' {
            break
        }
        'waggle;help;marketplace;list' {
            break
        }
        'waggle;help;marketplace;build' {
            break
        }
        'waggle;help;marketplace;yank' {
            break
        }
        'waggle;help;audit' {
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not')
            [CompletionResult]::new('scan', 'scan', [CompletionResultType]::ParameterValue, 'Run the gate without installing; exit 3 if it would block')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Review a package with two model participants, which can raise its severity but not lower it')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List the gate''s rules, or explain one')
            [CompletionResult]::new('sbom', 'sbom', [CompletionResultType]::ParameterValue, 'Print the lockfile as a CycloneDX bill of materials')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show the audit log, newest first; exit 4 if its hash chain is broken')
            break
        }
        'waggle;help;audit;verify' {
            break
        }
        'waggle;help;audit;scan' {
            break
        }
        'waggle;help;audit;review' {
            break
        }
        'waggle;help;audit;rules' {
            break
        }
        'waggle;help;audit;sbom' {
            break
        }
        'waggle;help;audit;log' {
            break
        }
        'waggle;help;run' {
            break
        }
        'waggle;help;ability' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the abilities, by group')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an ability''s tools')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Create an ability from a template')
            break
        }
        'waggle;help;ability;list' {
            break
        }
        'waggle;help;ability;show' {
            break
        }
        'waggle;help;ability;new' {
            break
        }
        'waggle;help;agents' {
            break
        }
        'waggle;help;cache' {
            break
        }
        'waggle;help;completions' {
            break
        }
        'waggle;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
