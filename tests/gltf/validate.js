// Runs Khronos's validator on the files that are named, and fails on any error or warning.
const fs = require('fs');
const validator = require('gltf-validator');

async function main(files) {
  let faults = files.length === 0 ? 1 : 0;
  for (const file of files) {
    const bytes = new Uint8Array(fs.readFileSync(file));
    const {issues} = await validator.validateBytes(bytes, {maxIssues: 0});
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages) console.log(`  ${issue.pointer}: ${issue.message}`);
    faults += issues.numErrors + issues.numWarnings;
  }
  process.exitCode = faults === 0 ? 0 : 1;
}

main(process.argv.slice(2));
