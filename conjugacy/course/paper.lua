-- Pandoc drops HTML without a word, and prints a bare TeX environment as prose. Stop instead.
local function refuse(what)
  io.stderr:write(what:gsub("%s+$", "") .. " has no form for paper. Write Markdown, with maths between dollar signs, and aligned for several lines.")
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

-- One scale for all pictures keeps their lettering alike; only the largest shrink further, to fit the page.
function Image(element)
  local file = assert(io.open(element.src, "rb"))
  local size = pandoc.image.size(file:read("a"))
  file:close()
  local inches = size.width / size.dpi_horz
  element.attributes.width = string.format("%dpt", math.floor(math.min(48 * inches, 470, 430 * size.width / size.height)))
  return element
end

local function typst(code) return pandoc.RawBlock("typst", code) end

-- A picture stays with its caption.
function Para(element)
  if element.content[1].t ~= "Image" then return end
  local caption = pandoc.Para({ table.unpack(element.content, 3) })
  return { typst("#picture["), pandoc.Plain(element.content[1]), typst("]["), caption, typst("]") }
end

local function is_choices(block)
  return block.t == "BulletList" and pandoc.utils.stringify(block.content[1]):match("^a%. ")
end

local function needs_lead_in(block)
  local is_formula = block.t == "Para" and block.content[1].mathtype == "DisplayMath"
  return is_formula or block.t == "BulletList" or block.t == "OrderedList"
end

-- A question stays with its choices, as any paragraph does with the list or formula that it leads to.
-- Choices carry their own letters, so they need no bullets.
function Blocks(blocks)
  local result = pandoc.Blocks({})
  for i, block in ipairs(blocks) do
    if block.t == "Para" and blocks[i + 1] and needs_lead_in(blocks[i + 1]) then
      result:extend({ typst("#lead-in["), block, typst("]") })
    elseif is_choices(block) then
      result:extend({ typst("#choices["), block, typst("]") })
    else
      result:insert(block)
    end
  end
  return result
end

-- Typst puts its own spaces around text in a formula, and none between the columns of an alignment.
function Math(element)
  element.text = element.text
    :gsub("\\text{(%a+)}([%(%[])", "\\mathrm{%1}%2")
    :gsub("\\text{(%a+)}\\left", "\\mathrm{%1}\\left")
    :gsub("\\text{ ?([^{}]-) ?}", "\\text{%1}")
    :gsub("&&", "&&\\quad ")
  return element
end
