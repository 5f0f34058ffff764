-- For the tests' programs: no window, and an error ends them.
function love.conf(settings)
  settings.window = nil
  for _, name in ipairs({ "window", "graphics", "mouse", "audio" }) do settings.modules[name] = false end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
