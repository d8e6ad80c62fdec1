
use builtin;
use str;

set edit:completion:arg-completer[waggle] = {|@words|
    fn spaces {|n|
        builtin:repeat $n ' ' | str:join ''
    }
    fn cand {|text desc|
        edit:complex-candidate $text &display=$text' '(spaces (- 14 (wcswidth $text)))$desc
    }
    var command = 'waggle'
    for word $words[1..-1] {
        if (str:has-prefix $word '-') {
            break
        }
        set command = $command';'$word
    }
    var completions = [
        &'waggle'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand -V 'Print version'
            cand --version 'Print version'
            cand suggest 'Suggest packages that fit this project, and skills that its dependencies ship'
            cand search 'Search the catalog offline, or with no WORDS, browse it by category'
            cand show 'Show a package''s metadata, files, findings and context cost, or its text, without installing it'
            cand install 'Install packages, or with no SPEC, restore the packages in the lockfile'
            cand add 'Install packages, or with no SPEC, restore the packages in the lockfile'
            cand remove 'Remove packages of any kind'
            cand uninstall 'Remove packages of any kind'
            cand list 'List the installed packages of every kind'
            cand ls 'List the installed packages of every kind'
            cand enable 'Enable packages of any kind'
            cand disable 'Disable packages of any kind, keeping their lockfile entries'
            cand new 'Create a skill, a plugin or a pack from a template'
            cand update 'Update packages to the newest versions that the manifest allows'
            cand outdated 'List the packages that have updates, without writing anything'
            cand rollback 'Undo the last change, offline'
            cand status 'Diagnose problems, and show the packages that agents have'
            cand doctor 'Diagnose problems, and show the packages that agents have'
            cand import 'Import skills and MCP servers that were installed manually or by other tools'
            cand skill 'Install, list, create and edit skills'
            cand pack 'Install, list and create packs'
            cand plugin 'Install, list and create plugins'
            cand mcp 'Install, list and check MCP servers'
            cand marketplace 'Search and sync the catalog, manage its sources, or publish an index'
            cand audit 'Verify installed files, scan packages and read the audit log'
            cand run 'Run a task with two participants until they reach consensus, or run a workflow'
            cand ability 'List and create abilities, the tool sets that can be granted to a run''s participants'
            cand agents 'List the supported coding agents'
            cand cache 'Show, check and clean the package cache'
            cand completions 'Print a completion script for a shell'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;suggest'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --limit 'The maximum number of catalog packages to suggest'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;search'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --type 'Consider only packages of this type'
            cand --category 'Show only packages in this category'
            cand --source 'Show only packages from this source'
            cand --from 'Show only packages from this source'
            cand --limit 'The maximum number of results to show [default: 20, or 50 when browsing]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --file 'Print this file of the package'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --from 'Look up the name in this catalog source, path or URL'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --content 'Print the instructions that agents would load'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --locked 'Fail with exit 4 if the lockfile would change'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --locked 'Fail with exit 4 if the lockfile would change'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;uninstall'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;ls'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;enable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;disable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand --type 'Consider only packages of this type'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;new'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --type 'The type of the package, instead of TYPE'
            cand --description 'A description of what the package does and when to use it'
            cand --dir 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;update'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;outdated'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;rollback'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;status'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --html 'Write the report to a self-contained HTML file instead of printing it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --include-user 'Include the user scope''s packages, hooks and sources in a project''s HTML report'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;doctor'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --html 'Write the report to a self-contained HTML file instead of printing it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --include-user 'Include the user scope''s packages, hooks and sources in a project''s HTML report'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;import'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand install 'Install skills from the catalog, a path, a repository or an archive'
            cand add 'Install skills from the catalog, a path, a repository or an archive'
            cand remove 'Remove skills that waggle installed'
            cand uninstall 'Remove skills that waggle installed'
            cand list 'List every skill that is visible in this workspace'
            cand show 'Show a skill''s origin, scan result, files and content'
            cand enable 'Enable skills for this workspace'
            cand disable 'Disable skills for this workspace, keeping their lockfile entries'
            cand new 'Create a skill from a template'
            cand check 'Check skills strictly against the Agent Skills specification and the gate'
            cand diff 'Show local modifications to installed skills'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;skill;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;uninstall'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Include the built-in skills that are not installed'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --file 'Print this file of the package'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --from 'Look up the name in this catalog source, path or URL'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --content 'Print the instructions that agents would load'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;enable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;disable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;new'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --description 'A description of what the package does and when to use it'
            cand --dir 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;check'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;diff'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --upstream 'Compare with the upstream source, so that the diff includes patches recorded by `keep`'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;keep'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;skill;help'= {
            cand install 'Install skills from the catalog, a path, a repository or an archive'
            cand remove 'Remove skills that waggle installed'
            cand list 'List every skill that is visible in this workspace'
            cand show 'Show a skill''s origin, scan result, files and content'
            cand enable 'Enable skills for this workspace'
            cand disable 'Disable skills for this workspace, keeping their lockfile entries'
            cand new 'Create a skill from a template'
            cand check 'Check skills strictly against the Agent Skills specification and the gate'
            cand diff 'Show local modifications to installed skills'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;skill;help;install'= {
        }
        &'waggle;skill;help;remove'= {
        }
        &'waggle;skill;help;list'= {
        }
        &'waggle;skill;help;show'= {
        }
        &'waggle;skill;help;enable'= {
        }
        &'waggle;skill;help;disable'= {
        }
        &'waggle;skill;help;new'= {
        }
        &'waggle;skill;help;check'= {
        }
        &'waggle;skill;help;diff'= {
        }
        &'waggle;skill;help;keep'= {
        }
        &'waggle;skill;help;help'= {
        }
        &'waggle;pack'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand install 'Install packs; members that are already installed are skipped'
            cand add 'Install packs; members that are already installed are skipped'
            cand remove 'Remove packs, and the members that nothing else requires'
            cand uninstall 'Remove packs, and the members that nothing else requires'
            cand list 'List the packs and their installation state'
            cand show 'Show a pack and its members'
            cand new 'Create a pack from a template'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;pack;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;uninstall'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --from 'Look up the name in this catalog source'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;new'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --description 'A description of what the package does and when to use it'
            cand --dir 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;pack;help'= {
            cand install 'Install packs; members that are already installed are skipped'
            cand remove 'Remove packs, and the members that nothing else requires'
            cand list 'List the packs and their installation state'
            cand show 'Show a pack and its members'
            cand new 'Create a pack from a template'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;pack;help;install'= {
        }
        &'waggle;pack;help;remove'= {
        }
        &'waggle;pack;help;list'= {
        }
        &'waggle;pack;help;show'= {
        }
        &'waggle;pack;help;new'= {
        }
        &'waggle;pack;help;help'= {
        }
        &'waggle;plugin'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand install 'Install plugins from the catalog, a path, a repository or an archive'
            cand add 'Install plugins from the catalog, a path, a repository or an archive'
            cand remove 'Remove plugins and all their installed components'
            cand uninstall 'Remove plugins and all their installed components'
            cand list 'List the installed plugins'
            cand show 'Show a plugin''s components, the commands that it runs, and its scan result'
            cand enable 'Enable plugins'
            cand disable 'Disable plugins, keeping their lockfile entries'
            cand new 'Create a plugin from a template'
            cand diff 'Show local modifications to installed plugins'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;plugin;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;uninstall'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --file 'Print this file of the package'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --from 'Look up the name in this catalog source, path or URL'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --content 'Print the instructions that agents would load'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;enable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;disable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;new'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --description 'A description of what the package does and when to use it'
            cand --dir 'The parent directory of the package [default: .agents/skills for a skill, otherwise the current directory]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;diff'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --upstream 'Compare with the upstream source, so that the diff includes patches recorded by `keep`'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;keep'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;plugin;help'= {
            cand install 'Install plugins from the catalog, a path, a repository or an archive'
            cand remove 'Remove plugins and all their installed components'
            cand list 'List the installed plugins'
            cand show 'Show a plugin''s components, the commands that it runs, and its scan result'
            cand enable 'Enable plugins'
            cand disable 'Disable plugins, keeping their lockfile entries'
            cand new 'Create a plugin from a template'
            cand diff 'Show local modifications to installed plugins'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;plugin;help;install'= {
        }
        &'waggle;plugin;help;remove'= {
        }
        &'waggle;plugin;help;list'= {
        }
        &'waggle;plugin;help;show'= {
        }
        &'waggle;plugin;help;enable'= {
        }
        &'waggle;plugin;help;disable'= {
        }
        &'waggle;plugin;help;new'= {
        }
        &'waggle;plugin;help;diff'= {
        }
        &'waggle;plugin;help;keep'= {
        }
        &'waggle;plugin;help;help'= {
        }
        &'waggle;mcp'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand install 'Install servers from the catalog or the MCP Registry'
            cand add 'Add a server by its command or its URL'
            cand remove 'Remove servers from the manifest and from every agent''s config'
            cand uninstall 'Remove servers from the manifest and from every agent''s config'
            cand list 'List the installed servers, without starting any'
            cand show 'Show a server''s entry, the config files that contain it, and its scan result'
            cand enable 'Restore disabled servers to agents'' config files'
            cand disable 'Remove servers from agents'' config files, keeping their lockfile entries'
            cand check 'Start or connect to servers, and report their health and tools'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;mcp;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -i 'Set one of the server''s inputs; for a secret, pass a variable reference such as ''${TOKEN}'''
            cand --input 'Set one of the server''s inputs; for a secret, pass a variable reference such as ''${TOKEN}'''
            cand --via 'The distribution to install [default: the first of the possible values that the server provides]'
            cand --as 'Install the server under this name'
            cand --from 'Look up the name in this catalog source'
            cand -e 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret'
            cand --env 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --url 'The URL of a remote server'
            cand -H 'Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}'
            cand --header 'Send this HTTP header; for a secret, use a variable reference such as ${TOKEN}'
            cand -e 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret'
            cand --env 'Pass this environment variable to the server; VAR=VALUE sets a value that is not a secret'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --sse 'Use the legacy SSE transport for the remote server'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;uninstall'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --agent 'Remove the packages for this agent only; with no NAME, `waggle remove` removes the agent from the manifest'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Remove every package that waggle installed in this scope'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --file 'Print this file of the package'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --from 'Look up the name in this catalog source, path or URL'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --content 'Print the instructions that agents would load'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;enable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;disable'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;check'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --timeout 'The timeout for each server to start and respond'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --pin 'Record the servers'' tools in the lockfile, so that a later change fails with exit 4'
            cand --trust 'Trust the commands that others added to the project'
            cand --force 'Override HIGH findings in a server''s tool descriptions'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;mcp;help'= {
            cand install 'Install servers from the catalog or the MCP Registry'
            cand add 'Add a server by its command or its URL'
            cand remove 'Remove servers from the manifest and from every agent''s config'
            cand list 'List the installed servers, without starting any'
            cand show 'Show a server''s entry, the config files that contain it, and its scan result'
            cand enable 'Restore disabled servers to agents'' config files'
            cand disable 'Remove servers from agents'' config files, keeping their lockfile entries'
            cand check 'Start or connect to servers, and report their health and tools'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;mcp;help;install'= {
        }
        &'waggle;mcp;help;add'= {
        }
        &'waggle;mcp;help;remove'= {
        }
        &'waggle;mcp;help;list'= {
        }
        &'waggle;mcp;help;show'= {
        }
        &'waggle;mcp;help;enable'= {
        }
        &'waggle;mcp;help;disable'= {
        }
        &'waggle;mcp;help;check'= {
        }
        &'waggle;mcp;help;help'= {
        }
        &'waggle;marketplace'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand search 'Search the catalog offline, or with no WORDS, browse it by category'
            cand show 'Show a package''s catalog entry, offline'
            cand install 'Install packages of any kind'
            cand sync 'Update the local copy of the catalog; exit 1 if a source fails to sync'
            cand add 'Add a catalog source to the project, or with -g, to the user scope'
            cand remove 'Remove a catalog source, including a default one'
            cand list 'List the catalog sources and their last sync times'
            cand build 'Add the skills and packs in a directory to a static index'
            cand yank 'Exclude a published version from new resolutions'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;marketplace;search'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --type 'Consider only packages of this type'
            cand --category 'Show only packages in this category'
            cand --source 'Show only packages from this source'
            cand --from 'Show only packages from this source'
            cand --limit 'The maximum number of results to show [default: 20, or 50 when browsing]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --from 'Look up the name in this catalog source'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;install'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -a 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand --agent 'Add this agent to the manifest [default for a first install: the detected agents]'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand -p 'Select this plugin from the source, by name or path'
            cand --plugin 'Select this plugin from the source, by name or path'
            cand --except 'Select every package in the source except this one'
            cand --as 'Install the package under this name'
            cand --from 'Look up the names in this catalog source, path or URL'
            cand --reason 'The reason to record in the waiver'
            cand --expires 'The last date on which the waiver is valid, as YYYY-MM-DD'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --all 'Select every skill, or every plugin, in the source'
            cand -l 'List the packages in the source without installing them'
            cand --list 'List the packages in the source without installing them'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --discard-edits 'Overwrite or remove a package that has local modifications, keeping a backup'
            cand --force 'Override HIGH findings, and record a waiver in the manifest'
            cand --trust 'Trust the waivers and commands that others added to the project, and the permissions that an update adds'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;sync'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --full 'Fetch every entry again instead of syncing incrementally'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;add'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --kind 'The kind of source [default: detected from its content]'
            cand --token-env 'Send this environment variable''s value as a bearer token to the source''s origin; recorded in the user config'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;remove'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;build'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --out 'The output directory for the index; the versions already in it are kept'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --force 'Publish despite HIGH findings; the gate still checks the package on install'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;yank'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --out 'The directory that contains the index'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --undo 'Undo the yank, so that the version can be selected again'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;marketplace;help'= {
            cand search 'Search the catalog offline, or with no WORDS, browse it by category'
            cand show 'Show a package''s catalog entry, offline'
            cand install 'Install packages of any kind'
            cand sync 'Update the local copy of the catalog; exit 1 if a source fails to sync'
            cand add 'Add a catalog source to the project, or with -g, to the user scope'
            cand remove 'Remove a catalog source, including a default one'
            cand list 'List the catalog sources and their last sync times'
            cand build 'Add the skills and packs in a directory to a static index'
            cand yank 'Exclude a published version from new resolutions'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;marketplace;help;search'= {
        }
        &'waggle;marketplace;help;show'= {
        }
        &'waggle;marketplace;help;install'= {
        }
        &'waggle;marketplace;help;sync'= {
        }
        &'waggle;marketplace;help;add'= {
        }
        &'waggle;marketplace;help;remove'= {
        }
        &'waggle;marketplace;help;list'= {
        }
        &'waggle;marketplace;help;build'= {
        }
        &'waggle;marketplace;help;yank'= {
        }
        &'waggle;marketplace;help;help'= {
        }
        &'waggle;audit'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand verify 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
            cand scan 'Run the gate without installing; exit 3 if it would block'
            cand review 'Review a package with two model participants, which can raise its severity but not lower it'
            cand rules 'List the gate''s rules, or explain one'
            cand sbom 'Print the lockfile as a CycloneDX bill of materials'
            cand log 'Show the audit log, newest first; exit 4 if its hash chain is broken'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;audit;verify'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --strict 'Also fail on runtime files that git does not track, such as __pycache__, node_modules or .env'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;scan'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --fail-on 'Exit 3 only on a policy violation, or an unwaived finding of at least this severity [default: the threshold that `install` uses]'
            cand --waivers 'Also apply this manifest''s policy, and use only its waivers'
            cand --base 'Like --waivers, with the manifests at this git ref, such as the base branch of a pull request'
            cand --format 'The output format'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --trust 'Trust the manifest''s waivers for the scanned packages'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;review'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -s 'Select this skill from the source, by name or path'
            cand --skill 'Select this skill from the source, by name or path'
            cand --from 'Look up the name in this catalog source'
            cand -m 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]'
            cand --model 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]'
            cand --max-turns 'Stop after this many turns'
            cand --max-tokens 'Stop after this many tokens, not counting cached ones [default: 2000000]'
            cand --max-time 'Stop after this duration, such as 90s or 10m [default: 30m]'
            cand --markdown 'Also write the transcript as Markdown'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;rules'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;sbom'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;log'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --package 'Show only the events for this package'
            cand --action 'Show only the events with this action; `override` matches any action that a waiver allowed'
            cand --since 'Show the events since this date (UTC), timestamp or duration before now, such as 7d'
            cand --until 'Show the events up to and including this date or timestamp'
            cand --limit 'The maximum number of events to show [default: 200, or all with --json]'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;audit;help'= {
            cand verify 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
            cand scan 'Run the gate without installing; exit 3 if it would block'
            cand review 'Review a package with two model participants, which can raise its severity but not lower it'
            cand rules 'List the gate''s rules, or explain one'
            cand sbom 'Print the lockfile as a CycloneDX bill of materials'
            cand log 'Show the audit log, newest first; exit 4 if its hash chain is broken'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;audit;help;verify'= {
        }
        &'waggle;audit;help;scan'= {
        }
        &'waggle;audit;help;review'= {
        }
        &'waggle;audit;help;rules'= {
        }
        &'waggle;audit;help;sbom'= {
        }
        &'waggle;audit;help;log'= {
        }
        &'waggle;audit;help;help'= {
        }
        &'waggle;run'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -f 'Append the contents of this file to the task'
            cand --file 'Append the contents of this file to the task'
            cand -p 'The preset that defines the two participants [default: code-review]'
            cand --preset 'The preset that defines the two participants [default: code-review]'
            cand -w 'Run the steps of this workflow instead of a preset'
            cand --workflow 'Run the steps of this workflow instead of a preset'
            cand --config 'Read the two participants from this JSON or TOML file'
            cand --grant 'Grant this ability to every participant, or to the one with the label or number AGENT'
            cand -m 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]'
            cand --model 'The model for participants that do not specify one [default: WAGGLE_MODEL, or `model` in your config.toml]'
            cand --max-turns 'Stop after this many turns'
            cand --max-tokens 'Stop after this many tokens, not counting cached ones [default: 2000000]'
            cand --max-time 'Stop after this duration, such as 90s or 10m [default: 30m]'
            cand --markdown 'Also write the transcript as Markdown'
            cand --max-tool-calls 'Stop after this many tool calls [default: 200]'
            cand --resume 'Resume a run, by default the latest in this workspace; TASK is then a message to its participants'
            cand --show 'Print an earlier run, by default the latest in this workspace'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --trust 'Trust the hooks, tools, servers and abilities that others added to the project'
            cand -l 'List the presets, workflows, commands and latest runs'
            cand --list 'List the presets, workflows, commands and latest runs'
            cand --dry-run 'Print the prompts and tools without calling a model or a tool'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;ability'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand list 'List the abilities, by group'
            cand show 'Show an ability''s tools'
            cand new 'Create an ability from a template'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;ability;list'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;ability;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;ability;new'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand --description 'A description of what the ability allows a participant to do'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;ability;help'= {
            cand list 'List the abilities, by group'
            cand show 'Show an ability''s tools'
            cand new 'Create an ability from a template'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;ability;help;list'= {
        }
        &'waggle;ability;help;show'= {
        }
        &'waggle;ability;help;new'= {
        }
        &'waggle;ability;help;help'= {
        }
        &'waggle;agents'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;cache'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
            cand show 'Show the cache''s location and size (the default)'
            cand check 'Verify the digest of every cached package; exit 4 if one is corrupt'
            cand prune 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to'
            cand clean 'Remove all cached packages except disabled ones; installed skills are not affected'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;cache;show'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;cache;check'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;cache;prune'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;cache;clean'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand --dry-run 'Print the plan and change nothing'
            cand -y 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand --yes 'Answer yes to confirmation prompts; this never implies --force, --trust or --discard-edits'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;cache;help'= {
            cand show 'Show the cache''s location and size (the default)'
            cand check 'Verify the digest of every cached package; exit 4 if one is corrupt'
            cand prune 'Remove the cached packages that are corrupt, or that no lockfile or rollback history refers to'
            cand clean 'Remove all cached packages except disabled ones; installed skills are not affected'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;cache;help;show'= {
        }
        &'waggle;cache;help;check'= {
        }
        &'waggle;cache;help;prune'= {
        }
        &'waggle;cache;help;clean'= {
        }
        &'waggle;cache;help;help'= {
        }
        &'waggle;completions'= {
            cand -C 'Run as if started in DIR'
            cand --color 'When to use color; setting NO_COLOR also disables it'
            cand -g 'Use the user scope instead of the project scope'
            cand --global 'Use the user scope instead of the project scope'
            cand --offline 'Disable network access; equivalent to setting WAGGLE_OFFLINE'
            cand --json 'Print one JSON object'
            cand -q 'Print only data, warnings and errors'
            cand --quiet 'Print only data, warnings and errors'
            cand -v 'Print every row and log every step; -vv logs more'
            cand --verbose 'Print every row and log every step; -vv logs more'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'waggle;help'= {
            cand suggest 'Suggest packages that fit this project, and skills that its dependencies ship'
            cand search 'Search the catalog offline, or with no WORDS, browse it by category'
            cand show 'Show a package''s metadata, files, findings and context cost, or its text, without installing it'
            cand install 'Install packages, or with no SPEC, restore the packages in the lockfile'
            cand remove 'Remove packages of any kind'
            cand list 'List the installed packages of every kind'
            cand enable 'Enable packages of any kind'
            cand disable 'Disable packages of any kind, keeping their lockfile entries'
            cand new 'Create a skill, a plugin or a pack from a template'
            cand update 'Update packages to the newest versions that the manifest allows'
            cand outdated 'List the packages that have updates, without writing anything'
            cand rollback 'Undo the last change, offline'
            cand status 'Diagnose problems, and show the packages that agents have'
            cand import 'Import skills and MCP servers that were installed manually or by other tools'
            cand skill 'Install, list, create and edit skills'
            cand pack 'Install, list and create packs'
            cand plugin 'Install, list and create plugins'
            cand mcp 'Install, list and check MCP servers'
            cand marketplace 'Search and sync the catalog, manage its sources, or publish an index'
            cand audit 'Verify installed files, scan packages and read the audit log'
            cand run 'Run a task with two participants until they reach consensus, or run a workflow'
            cand ability 'List and create abilities, the tool sets that can be granted to a run''s participants'
            cand agents 'List the supported coding agents'
            cand cache 'Show, check and clean the package cache'
            cand completions 'Print a completion script for a shell'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'waggle;help;suggest'= {
        }
        &'waggle;help;search'= {
        }
        &'waggle;help;show'= {
        }
        &'waggle;help;install'= {
        }
        &'waggle;help;remove'= {
        }
        &'waggle;help;list'= {
        }
        &'waggle;help;enable'= {
        }
        &'waggle;help;disable'= {
        }
        &'waggle;help;new'= {
        }
        &'waggle;help;update'= {
        }
        &'waggle;help;outdated'= {
        }
        &'waggle;help;rollback'= {
        }
        &'waggle;help;status'= {
        }
        &'waggle;help;import'= {
        }
        &'waggle;help;skill'= {
            cand install 'Install skills from the catalog, a path, a repository or an archive'
            cand remove 'Remove skills that waggle installed'
            cand list 'List every skill that is visible in this workspace'
            cand show 'Show a skill''s origin, scan result, files and content'
            cand enable 'Enable skills for this workspace'
            cand disable 'Disable skills for this workspace, keeping their lockfile entries'
            cand new 'Create a skill from a template'
            cand check 'Check skills strictly against the Agent Skills specification and the gate'
            cand diff 'Show local modifications to installed skills'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
        }
        &'waggle;help;skill;install'= {
        }
        &'waggle;help;skill;remove'= {
        }
        &'waggle;help;skill;list'= {
        }
        &'waggle;help;skill;show'= {
        }
        &'waggle;help;skill;enable'= {
        }
        &'waggle;help;skill;disable'= {
        }
        &'waggle;help;skill;new'= {
        }
        &'waggle;help;skill;check'= {
        }
        &'waggle;help;skill;diff'= {
        }
        &'waggle;help;skill;keep'= {
        }
        &'waggle;help;pack'= {
            cand install 'Install packs; members that are already installed are skipped'
            cand remove 'Remove packs, and the members that nothing else requires'
            cand list 'List the packs and their installation state'
            cand show 'Show a pack and its members'
            cand new 'Create a pack from a template'
        }
        &'waggle;help;pack;install'= {
        }
        &'waggle;help;pack;remove'= {
        }
        &'waggle;help;pack;list'= {
        }
        &'waggle;help;pack;show'= {
        }
        &'waggle;help;pack;new'= {
        }
        &'waggle;help;plugin'= {
            cand install 'Install plugins from the catalog, a path, a repository or an archive'
            cand remove 'Remove plugins and all their installed components'
            cand list 'List the installed plugins'
            cand show 'Show a plugin''s components, the commands that it runs, and its scan result'
            cand enable 'Enable plugins'
            cand disable 'Disable plugins, keeping their lockfile entries'
            cand new 'Create a plugin from a template'
            cand diff 'Show local modifications to installed plugins'
            cand keep 'Record local modifications as a patch, which is applied on install and merged on update'
        }
        &'waggle;help;plugin;install'= {
        }
        &'waggle;help;plugin;remove'= {
        }
        &'waggle;help;plugin;list'= {
        }
        &'waggle;help;plugin;show'= {
        }
        &'waggle;help;plugin;enable'= {
        }
        &'waggle;help;plugin;disable'= {
        }
        &'waggle;help;plugin;new'= {
        }
        &'waggle;help;plugin;diff'= {
        }
        &'waggle;help;plugin;keep'= {
        }
        &'waggle;help;mcp'= {
            cand install 'Install servers from the catalog or the MCP Registry'
            cand add 'Add a server by its command or its URL'
            cand remove 'Remove servers from the manifest and from every agent''s config'
            cand list 'List the installed servers, without starting any'
            cand show 'Show a server''s entry, the config files that contain it, and its scan result'
            cand enable 'Restore disabled servers to agents'' config files'
            cand disable 'Remove servers from agents'' config files, keeping their lockfile entries'
            cand check 'Start or connect to servers, and report their health and tools'
        }
        &'waggle;help;mcp;install'= {
        }
        &'waggle;help;mcp;add'= {
        }
        &'waggle;help;mcp;remove'= {
        }
        &'waggle;help;mcp;list'= {
        }
        &'waggle;help;mcp;show'= {
        }
        &'waggle;help;mcp;enable'= {
        }
        &'waggle;help;mcp;disable'= {
        }
        &'waggle;help;mcp;check'= {
        }
        &'waggle;help;marketplace'= {
            cand search 'Search the catalog offline, or with no WORDS, browse it by category'
            cand show 'Show a package''s catalog entry, offline'
            cand install 'Install packages of any kind'
            cand sync 'Update the local copy of the catalog; exit 1 if a source fails to sync'
            cand add 'Add a catalog source to the project, or with -g, to the user scope'
            cand remove 'Remove a catalog source, including a default one'
            cand list 'List the catalog sources and their last sync times'
            cand build 'Add the skills and packs in a directory to a static index'
            cand yank 'Exclude a published version from new resolutions'
        }
        &'waggle;help;marketplace;search'= {
        }
        &'waggle;help;marketplace;show'= {
        }
        &'waggle;help;marketplace;install'= {
        }
        &'waggle;help;marketplace;sync'= {
        }
        &'waggle;help;marketplace;add'= {
        }
        &'waggle;help;marketplace;remove'= {
        }
        &'waggle;help;marketplace;list'= {
        }
        &'waggle;help;marketplace;build'= {
        }
        &'waggle;help;marketplace;yank'= {
        }
        &'waggle;help;audit'= {
            cand verify 'Check that the installed files, checksum file, lockfile and manifest match; exit 4 if not'
            cand scan 'Run the gate without installing; exit 3 if it would block'
            cand review 'Review a package with two model participants, which can raise its severity but not lower it'
            cand rules 'List the gate''s rules, or explain one'
            cand sbom 'Print the lockfile as a CycloneDX bill of materials'
            cand log 'Show the audit log, newest first; exit 4 if its hash chain is broken'
        }
        &'waggle;help;audit;verify'= {
        }
        &'waggle;help;audit;scan'= {
        }
        &'waggle;help;audit;review'= {
        }
        &'waggle;help;audit;rules'= {
        }
        &'waggle;help;audit;sbom'= {
        }
        &'waggle;help;audit;log'= {
        }
        &'waggle;help;run'= {
        }
        &'waggle;help;ability'= {
            cand list 'List the abilities, by group'
            cand show 'Show an ability''s tools'
            cand new 'Create an ability from a template'
        }
        &'waggle;help;ability;list'= {
        }
        &'waggle;help;ability;show'= {
        }
        &'waggle;help;ability;new'= {
        }
        &'waggle;help;agents'= {
        }
        &'waggle;help;cache'= {
        }
        &'waggle;help;completions'= {
        }
        &'waggle;help;help'= {
        }
    ]
    $completions[$command]
}
