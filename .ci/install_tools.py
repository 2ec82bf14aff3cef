"""Install Node.js, actionlint and geckodriver from conda-forge into the given folder, using only Python."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve

TOOLS = ["nodejs 24.*", "actionlint 1.7.*", "geckodriver"]


async def install_tools(folder: str) -> None:
    packages = await solve(["conda-forge"], TOOLS, virtual_packages=VirtualPackage.detect())
    await install(packages, folder, show_progress=False)


asyncio.run(install_tools(sys.argv[1]))
