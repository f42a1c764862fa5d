"""`paretolab emulator`: fit the instruments that the emulator serves."""

import typer

app = typer.Typer(help="Fit emulated instruments from tables of results.", no_args_is_help=True)
