"""From the bytes of a file, in any format, to a `cells.Book` of its filled cells.

.xls is read by xlrd and CSV by the standard library, but .xlsx and .ods have readers of our own
on a streaming XML parser, because no library does all that an import needs:

- calamine fills in a sheet's whole rectangle, so one stray cell at XFD5000 costs gigabytes. It
  also gives errors and uncalculated formulas as blanks, which would be imported as "no value".
- openpyxl reads neither Strict OOXML nor .ods, and builds every formatted empty row unless it is
  read-only, when it drops the merged cells that headers and team names depend on.

Streaming also lets a file be refused at the moment that it passes a limit.
"""
