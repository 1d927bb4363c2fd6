"""Small .xlsx files."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(*rows, merge=None, **other_sheets):
    book, file = Workbook(), io.BytesIO()
    for title, lines in {"Party": rows, **other_sheets}.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.remove(book.active)
    if merge:
        book["Party"].merge_cells(merge)
    book.save(file)
    return file.getvalue()


def rewritten(content, change, part=FIRST_SHEET):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()
