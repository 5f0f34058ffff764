---@param settings table
function love.conf(settings)
  settings.window = nil  -- main.lua opens one, unless it is told not to
  settings.modules.audio = false
  if arg[#arg] ~= "--no-window" then return end
  for _, name in ipairs({ "window", "graphics", "mouse" }) do
    settings.modules[name] = false
  end
end
