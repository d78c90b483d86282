-- Headless Neovim as the language client, in a plan folder. It prints what it sees.
local function say(...) io.stdout:write(table.concat({ ... }, " "), "\n") end

local function await(what, condition) assert(vim.wait(60000, condition, 20), "gave up on " .. what) end

local function run()
  vim.o.hidden = true
  vim.cmd("edit days/2026/2026-12-25.md")
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.start_client({ name = "dayfold", cmd = { "dayfold", "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(buffer, client)
  await("the server", function() return vim.lsp.get_client_by_id(client).initialized end)

  local function lines(of) return table.concat(vim.api.nvim_buf_get_lines(of, 0, -1, true), "|") end

  local function ask(method, line, character)
    local at = { line = line, character = character }
    local parameters = {
      textDocument = { uri = vim.uri_from_bufnr(buffer) },
      position = at,
      range = { start = at, ["end"] = at },
      context = { diagnostics = {} },
    }
    return vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, parameters, 60000)[client].result
  end

  local function act(line, title)
    for _, action in ipairs(ask("codeAction", line, 0)) do
      if action.title == title then return vim.lsp.util.apply_workspace_edit(action.edit, "utf-16") end
    end
    error("no action " .. title)
  end

  local typed = "- [ ] 🎉 Party due:2026-02-30"
  vim.api.nvim_buf_set_lines(buffer, 1, 1, true, { typed })
  await("a diagnostic", function() return #vim.diagnostic.get(buffer) > 0 end)
  local found = vim.diagnostic.get(buffer)[1]
  say(typed:sub(found.col + 1, found.end_col), found.message:match("[^\n]*"))

  vim.api.nvim_buf_set_lines(buffer, 1, 2, true, { "- [ ] 🎉 Party due:tom" })
  vim.lsp.util.apply_text_edits({ ask("completion", 1, 22).items[1].textEdit }, buffer, "utf-16")
  await("a clean file", function() return #vim.diagnostic.get(buffer) == 0 end)
  say(ask("hover", 1, 8).contents.value:match("Due[^\n]*"))
  say(ask("documentSymbol", 0, 0)[1].children[1].name)

  act(1, "Tick")
  act(2, "Move to the Backlog")
  say(lines(buffer))
  say(lines(vim.fn.bufnr("backlog.md")))
  vim.cmd("silent wall")
end

local succeeded, failure = pcall(run)
if not succeeded then say(failure) end
vim.cmd("qall!")
