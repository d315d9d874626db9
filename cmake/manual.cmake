# A script: writes the man page OUTPUT from the help of the program VIDA.
set(page ".TH VIDA 1 \"\" \"vida ${VERSION}\"
.SH NAME
vida \\- Conway's Game of Life on the GPU
")
foreach(command IN ITEMS "" watch run export identify census patterns bench info)
    execute_process(COMMAND "${VIDA}" ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "-" "\\-" help "${help}")
    string(REGEX REPLACE "\n  ([\\\\P][^ \n]* [^ \n]*)[ \n]+" "\n.TP\n.B \\1\n" help "${help}")
    string(REGEX REPLACE "\n\n([A-Z][^\n]*):\n" "\n.SS \\1\n" help "${help}")
    string(REGEX REPLACE "\n(  |Usage: )" "\n.br\n\\1" help "${help}")
    string(TOUPPER "vida ${command}" title)
    string(APPEND page ".SH ${title}\n${help}")
endforeach()
string(APPEND page ".SH EXIT STATUS
0 if done, 2 for bad input or usage, 1 for any other failure, and 130 if interrupted.
.SH FILES
Unsaved drawing, and a board rescued from a reset of the GPU, are kept in \$XDG_STATE_HOME/vida, or ~/.local/state/vida.
The fastest kernel for each GPU is remembered in \$XDG_CACHE_HOME/vida, or ~/.cache/vida.
.SH SEE ALSO
The manual in /usr/share/doc/vida.
")
file(WRITE "${OUTPUT}" "${page}")
