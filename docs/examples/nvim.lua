vim.filetype.add({ extension = { osl = "osl" } })
vim.api.nvim_create_autocmd("FileType", {
  pattern = "osl",
  callback = function()
    vim.lsp.start({ name = "chiaro", cmd = { "chiaro", "lsp" } })
  end,
})
