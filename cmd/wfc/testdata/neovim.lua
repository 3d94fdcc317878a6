-- Drives wfc lsp from Neovim, in a copy of testdata/edition1. setup.lua holds the manual's lines.
dofile("setup.lua")
vim.cmd("filetype on | edit chest.yaml")

local function await(what, holds)
  assert(vim.wait(30000, holds, 10), "no " .. what)
end

local function put_cursor_on(pattern)
  vim.cmd("normal! gg")
  assert(vim.fn.search(pattern) > 0, "no " .. pattern)
end

await("server", function()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return client ~= nil and client.initialized
end)

-- A typo, after a character that takes two UTF-16 units.
vim.fn.append("$", { '  - {tool: note, params: {text: "😀 {chest_widht}"}}' })
await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
print("diagnostic: " .. vim.fn.getline("$"):sub(found.col + 1, found.end_col) .. ": " .. found.message:gsub("\n", "; "))

put_cursor_on("widht")
vim.lsp.buf.code_action({ apply = true })
await("fix", function() return #vim.diagnostic.get(0) == 0 end)
print("fixed: " .. vim.fn.getline("$"))

put_cursor_on([[{chest_\zswidth}]])
local answer = vim.lsp.buf_request_sync(0, "textDocument/completion", vim.lsp.util.make_position_params(0, "utf-16"), 30000)
local items = select(2, next(answer)).result.items
print("completion: " .. items[1].label .. ", " .. items[2].label)

vim.lsp.buf.hover()
await("hover", function() return #vim.api.nvim_list_wins() > 1 end)
local window = vim.api.nvim_list_wins()[2]
print("hover: " .. vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, 1, true)[1])
vim.api.nvim_win_close(window, true)

put_cursor_on("base:")
vim.lsp.buf.rename("floor_height")
await("rename", function() return vim.fn.search("floor_height", "nw") > 0 end)
vim.cmd("silent wall")
