// A table as an Excel workbook, in which 001, 1-2 and =1+1 all stay names.

const saveWorkbook = (() => {
  const SCHEMAS = "http://schemas.openxmlformats.org";
  const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
  const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
  const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

  const CRC_TABLE = range(256).map((byte) =>
    range(8).reduce((crc) => (crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1), byte),
  );
  const crc32 = (bytes) =>
    ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
  const short = (...numbers) => numbers.flatMap((number) => [number & 255, (number >>> 8) & 255]);
  const long = (...numbers) => numbers.flatMap((number) => short(number, number >>> 16));

  /** The parts of a ZIP archive that stores these texts uncompressed. */
  function zip(files) {
    const encoder = new TextEncoder();
    const [parts, directory] = [[], []];
    let offset = 0;
    for (const [path, text] of Object.entries(files)) {
      const [name, body] = [encoder.encode(path), encoder.encode(text)];
      const sizes = [...long(crc32(body), body.length, body.length), ...short(name.length, 0)];
      const entry = [...short(20, 0, 0, 0, 33), ...sizes]; // version 2.0, stored, 1 January 1980
      const header = Uint8Array.from([...long(0x04034b50), ...entry, ...name]);
      directory.push(...long(0x02014b50), ...short(20), ...entry, ...short(0, 0, 0));
      directory.push(...long(0, offset), ...name);
      parts.push(header, body);
      offset += header.length + body.length;
    }
    const entries = Object.keys(files).length;
    const end = [
      ...long(0x06054b50, 0),
      ...short(entries, entries),
      ...long(directory.length, offset),
    ];
    return [...parts, Uint8Array.from([...directory, ...end, ...short(0)])];
  }

  const letters = (at) =>
    (at >= 26 ? letters(Math.floor(at / 26) - 1) : "") + String.fromCharCode(65 + (at % 26));

  function cell(value, place) {
    if (value === null) return "";
    if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
    const text = value
      .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      .replace(/[^\t\n\r\x20-\ufffd]/g, "\ufffd");
    return `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
  }

  const row = (values, line) =>
    `<row r="${line + 1}">${values.map((value, at) => cell(value, letters(at) + (line + 1))).join("")}</row>`;

  const relation = (kind, target) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">
    <Relationship Id="rId1" Type="${RELATIONS}/${kind}" Target="${target}"/></Relationships>`;

  return (name, rows) => {
    const files = {
      "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/></Types>`,
      "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
      "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
      "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">
        <sheets><sheet name="${name}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
      "xl/worksheets/sheet1.xml": `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">
        <pane xSplit="1" ySplit="1" topLeftCell="B2" state="frozen"/></sheetView></sheetViews>
        <sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
    };
    download(`${name}.xlsx`, `${TYPE}.sheet`, ...zip(files));
  };
})();
