"""The Vega script that pages load, taken offline from vl-convert."""

import vl_convert


def vega_script() -> str:
    """Vega without Vega-Lite, as a classic script that defines only `window.vega`."""
    # The address is the bundler's name for its built-in copy; nothing is fetched.
    module = f"https://cdn.jsdelivr.net/npm/vega@{vl_convert.get_vega_version()}/+esm.js"
    snippet = f'import {{parse, View}} from "{module}"; window.vega = {{parse, View}};'
    return f"(()=>{{{vl_convert.javascript_bundle(snippet)}\n}})();"
