"""Self-contained HTML pages."""

import base64

import jinja2

from wordsmooth.reporting.tables import shown


def page_template(name: str) -> jinja2.Template:
    """The template at this path in the package. It escapes every value."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("wordsmooth", package_path=""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["shown"] = shown
    environment.filters["svg_address"] = lambda svg: (
        f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    )
    return environment.get_template(name)
