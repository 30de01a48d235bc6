from modes.cli import main

main()
