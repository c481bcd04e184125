// Cells on the clipboard, as Excel writes and reads them.

const QUOTED_OR_PLAIN = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/y;

export function readCells(text) {
  const lines = [[]];
  QUOTED_OR_PLAIN.lastIndex = 0;
  for (;;) {
    const [, quoted, plain, end] = QUOTED_OR_PLAIN.exec(text);
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\t") continue;
    if (QUOTED_OR_PLAIN.lastIndex === text.length) return lines;
    lines.push([]);
  }
}

const quote = (text) => (/^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function writeCells(clipboard, lines, columns) {
  clipboard.setData("text/plain", lines.map((line) => `${line.map(quote).join("\t")}\r\n`).join(""));
  // Excel prefers a table, in which a name such as 007 or =A1 can be marked as text.
  const table = document.createElement("table");
  for (const line of lines) {
    const row = table.insertRow();
    line.forEach((text, place) => {
      const cell = Object.assign(row.insertCell(), { textContent: text });
      if (columns[place].holds !== "number") cell.setAttribute("style", "mso-number-format:'\\@'");
    });
  }
  clipboard.setData("text/html", table.outerHTML);
}
