# Completion for bash and zsh. Read this file from your shell's start-up file, with shale on the PATH.
eval "$(shale completion)"
