# shellcheck shell=bash
# Completion for arclab. It asks the program for its options, scenes and settings.

_arclab() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
  case $before in
    --mode) choices="auto vr desktop offscreen sim" ;;
    --set | --sweep)
      choices=$("$1" --list-settings | awk '{print $1 "="}')
      compopt -o nospace 2>/dev/null
      ;;
    --script | --record | --save | --config | --screenshot | --report | --trace | --export | --capture | --pictures | --video)
      compopt -o default 2>/dev/null
      return 0
      ;;
    --seconds | --capture-from | --fps | --fov | --fire-at | --seed | --size | =) return 0 ;;
    *) choices=$("$1" --list-scenes | awk '{print $1}' && "$1" --help | awk '$1 ~ /^--/ {print $1}') ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _arclab arclab
