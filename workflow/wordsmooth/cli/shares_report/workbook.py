"""The summary sheet of a workbook of shares: themes by group, with a chart that Excel draws."""

from typing import Any

from wordsmooth.cli.shares_report.presentation import Presentation

_NAME, _CHART = "Summary", "Chart"
_TOP_THEMES = 15
_PERCENT = "0.0%"


def add_summary(report: Presentation, book: Any) -> None:
    """A mark is part of a cell's format, so the cell stays a number."""
    shares, sheet = report.shares, book.add_worksheet(_NAME)
    bold, indented = book.add_format({"bold": True}), book.add_format({"indent": 1})
    heading = book.add_format({"bold": True, "text_wrap": True, "align": "right"})
    count = book.add_format({"num_format": "#,##0", "font_color": "#555555"})
    styles = {
        mark: book.add_format({"num_format": f'"{mark}"{_PERCENT}', "bold": True}) for mark in "▲▼"
    } | {"": book.add_format({"num_format": _PERCENT})}
    columns = [shares.total, *shares.groups]
    figures = [shares.interval(group).share.tolist() for group in columns]

    sheet.set_column(0, 0, 42)
    sheet.set_column(1, len(columns), 11)
    sheet.freeze_panes(3, 1)
    sheet.set_row(0, 15 * (1 + len(shares.by)))
    sheet.write_string(0, 0, "Theme", bold)
    for column, group in enumerate(columns, 1):
        sheet.write_string(0, column, "\n".join(group) if column > 1 else "Total", heading)
    bases = {"Base": shares.bases, "Checked": {g: p.checked for g, p in shares.parts.items()}}
    for row, (name, numbers) in enumerate(bases.items(), 1):
        sheet.write_string(row, 0, name, count)
        sheet.write_row(row, 1, [numbers[group] for group in columns], count)
    for row, theme in enumerate(report.themes, 3):
        style = bold if theme.is_parent else indented if theme.nested else None
        sheet.write_string(row, 0, theme.label, style)
        for column, (group, values) in enumerate(zip(columns, figures, strict=True), 1):
            mark = report.marks.get((group, theme.place), "")
            sheet.write_number(row, column, values[theme.place], styles[mark])
    notes = [report.legend] * bool(report.marks) + shares.findings
    for row, note in enumerate(notes, 4 + len(report.themes)):
        sheet.write_string(row, 0, note)
    sheet.activate()
    _add_chart(report, book)


def _add_chart(report: Presentation, book: Any) -> None:
    sheet, top = book.add_worksheet(_CHART), report.top[:_TOP_THEMES]
    percent = book.add_format({"num_format": _PERCENT})
    share = report.shares.interval(report.shares.total).share.round(4).tolist()
    sheet.set_column(0, 0, 42)
    for row, theme in enumerate(top):
        sheet.write_string(row, 0, theme.name)
        sheet.write_number(row, 1, share[theme.place], percent)
    chart = book.add_chart({"type": "bar"})
    chart.add_series(
        {
            "categories": [_CHART, 0, 0, len(top) - 1, 0],
            "values": [_CHART, 0, 1, len(top) - 1, 1],
            # A sheet that is written row by row keeps no values for a viewer that does not compute.
            "categories_data": [theme.name for theme in top],
            "values_data": [share[theme.place] for theme in top],
            "data_labels": {"value": True, "num_format": _PERCENT},
            "fill": {"color": "#0072B2"},
            "gap": 50,
        }
    )
    chart.set_title({"name": "Top themes"})
    chart.set_legend({"none": True})
    chart.set_y_axis({"reverse": True})
    chart.set_x_axis({"visible": False, "major_gridlines": {"visible": False}})
    chart.set_size({"width": 760, "height": 100 + 28 * len(top)})
    sheet.insert_chart(0, 3, chart)
