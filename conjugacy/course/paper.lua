-- Pandoc drops HTML without a word, and prints a bare TeX environment as prose. Stop instead.
local function refuse(what)
  io.stderr:write(what .. " has no form for paper. Write Markdown, with maths between dollar signs.")
  os.exit(1)
end

function RawInline(element) refuse(element.text) end
function RawBlock(element) refuse(element.text) end
function Str(element)
  if element.text:match("\\begin{") then refuse(element.text) end
end

-- A link to another notebook leads nowhere on paper.
function Link(element)
  if not element.target:match("^https?:") then return element.content end
end
