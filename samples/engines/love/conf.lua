---@param settings table
function love.conf(settings)
  settings.window = nil  -- main.lua opens one, unless it is told not to
  settings.modules.audio = false
  for _, word in ipairs(arg) do
    if word == "--no-window" then settings.modules.window, settings.modules.graphics = false, false end
  end
end
