
function __fish_waggle_names
    command waggle complete -- (commandline -opc)[2..] (commandline -ct) 2>/dev/null | string replace -r '^--[^=]*=' ''
end
complete -c waggle -n '__fish_waggle_names | string length -q' -f -a '(__fish_waggle_names)'
for option in agent preset workflow grant resume show from source package
    complete -c waggle -n '__fish_waggle_names | string length -q' -l $option -x -a '(__fish_waggle_names)'
end
