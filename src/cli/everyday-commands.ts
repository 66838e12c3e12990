/** The syntax and the programs that most of an agent's commands use. None of these makes the reader ask git. */
export const EVERYDAY = `cd . && ls -la ./comet.* 2>/dev/null | head -n 3
git log --oneline -3 && git diff --stat || echo "no $PWD"
grep -rn 'a b' . --include="*.md" | wc -l
mkdir -p out && cat > out/a.txt <<'END'
text
END
sed -n 2p out/a.txt; sed -i 's/a/b/' out/a.txt
for name in a b; do echo "$name" >> out/a.txt; done
NAME=$(cat out/a.txt) npm run build 2>&1 | tail -5
node -e "1"; npx tool; cp out/a.txt out/b.txt; rm -f out/a.txt; comet status`;
