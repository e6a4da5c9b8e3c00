// node exceljs.js BEFORE AFTER changes one cell of a workbook, and saves it with exceljs.
const { Workbook } = require("exceljs");

(async () => {
  const book = await new Workbook().xlsx.readFile(process.argv[2]);
  const cells = [];
  book.eachSheet((sheet) => sheet.eachRow((row) => row.eachCell((cell) => cell.formula || cell.isMerged || cells.push(cell))));
  const cell = cells.find((c) => typeof c.value === "number") ?? cells.at(-1);
  cell.value = typeof cell.value === "number" ? cell.value + 1 : "changed";
  await book.xlsx.writeFile(process.argv[3]);
})();
