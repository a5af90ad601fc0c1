from factaudit.cli import main

main()
