"""Sphinx settings. Build with: nox -s docs"""

import sys
from pathlib import Path

import abstract_games

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "abstract_games"
release = abstract_games.__version__
html_title = f"abstract_games {release}"
html_theme = "furo"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_copybutton", "diagrams", "references"]
exclude_patterns = ["_build"]
nitpicky = True
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3
copybutton_exclude = ".linenos, .gp, .go"

autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = False
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"
