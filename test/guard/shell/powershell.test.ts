import { expect, test } from 'vitest';
import { sample, written } from './sample.ts';

const APP = 'src/app.ts';
const BOTH = 'src/app.ts src/util.ts';

const WRITES = [
  ['Set-Content src/app.ts x', APP],
  ['set-content -Value x -Encoding utf8 -Path .\\src\\app.ts', APP],
  ["Set-Content -NoNewline -LiteralPath 'src/app.ts' 'it''s'", APP],
  ['Add-Content -Path:"src/app.ts" -Value x', APP],
  ['Clear-Content src/*.ts', BOTH],
  ["(Get-Content src/app.ts) -replace '1', '2' |\n  Set-Content src/app.ts", APP],
  ["'x' | Out-File -Append -FilePath src/app.ts", APP],
  ["'x' | Tee-Object src/app.ts | Out-Null", APP],
  ["@'\nRemove-Item Makefile\n'@ | Set-Content src/app.ts", APP],
  ['echo x > src/app.ts', APP],
  ['Write-Output x *>>src/app.ts', APP],
  ['New-Item -ItemType File -Path src -Name new.ts', 'src/new.ts'],
  ['ni src/app.ts -Force', APP],
  ['Remove-Item -Recurse -Force src', 'src'],
  ['del src/app.ts, src/util.ts', BOTH],
  ['Get-ChildItem src -Recurse -Filter *.ts | Remove-Item', BOTH],
  ['gci src | ForEach-Object { Set-Content $_.FullName x }', BOTH],
  ["foreach ($n in 'app', 'util') { Remove-Item \"src/$n.ts\" }", BOTH],
  ['Copy-Item README.md -Destination src', 'src/README.md'],
  ['Copy-Item scripts lib -Recurse', 'lib/gen.js'],
  ['Move-Item src/app.ts src/main.ts', 'src/app.ts src/main.ts'],
  ['Rename-Item src/app.ts -NewName main.ts', 'src/app.ts src/main.ts'],
  ["[IO.File]::WriteAllText('src/app.ts', 'x')", APP],
  ['[System.IO.File]::AppendAllText((Join-Path $PWD "src/app.ts"), "x", [Text.UTF8Encoding]::new($false))', APP],
  ["[IO.File]::Delete('src/app.ts')", APP],
  ['Set-Location src; Remove-Item app.ts', APP],
  ["$F = 'src' + '/app.ts'; Set-Content $f x", APP],
  ['$p = Join-Path (Get-Location) src; Set-Content "$($p)/app.ts" x', APP],
  ['if (Test-Path src/app.ts) { Remove-Item src/app.ts }\nelse { Remove-Item Makefile }', APP],
  ['try { Remove-Item src/app.ts -ErrorAction Stop } catch { Write-Host no }', APP],
  ['& { Remove-Item src/app.ts }', APP],
  ["Invoke-Expression 'Remove-Item src/app.ts'", APP],
  ['git apply fix.patch', APP],
];

const HARMLESS = [
  'Get-Content src/app.ts | Select-String "a > b"',
  "Write-Host 'Remove-Item src/app.ts' # > src/app.ts",
  'Get-ChildItem src 2>$null | Where-Object { $_.Length -gt 0 }',
  'git status 2>&1',
  'Remove-Item src/app.ts -WhatIf',
  'Remove-Item Env:NAME -ErrorAction SilentlyContinue',
  'New-Item -ItemType Directory -Force src/lib',
  'Get-Content src/app.ts | Tee-Object -Variable lines',
  'if (-not (Test-Path src/app.ts)) { Set-Content src/app.ts x }',
  "[IO.File]::ReadAllText('src/app.ts')",
];

test('the common ways to write are read', () => {
  expect(written(sample(), WRITES, 'powershell')).toEqual(WRITES);
});

test('harmless commands touch nothing and need no audit', () => {
  const p = sample();
  for (const command of HARMLESS)
    expect.soft(p.reading(command, 'powershell'), command).toEqual({ paths: [], undecided: false, comet: [] });
});

test('an unknown target or program is undecided', () => {
  const p = sample();
  for (const command of ['Set-Content $target x', '.\\build.ps1', "$xml.Save('a.xml')", 'Expand-Archive a.zip'])
    expect.soft(p.reading(command, 'powershell'), command).toEqual({ paths: [], undecided: true, comet: [] });
});

test('each shell is read when the other starts it', () => {
  const p = sample();
  expect(p.reading('pwsh -NoProfile -Command "Set-Content src/app.ts x"').paths).toEqual([APP]);
  expect(p.reading("bash -c 'rm src/app.ts'; & comet.cmd next", 'powershell')).toMatchObject({
    paths: [APP],
    comet: [['next']],
  });
});
