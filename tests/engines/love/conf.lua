-- For the tests' programs: no window, and an error ends them.
function love.conf(settings)
  settings.window = nil
  settings.modules.window, settings.modules.graphics, settings.modules.audio = false, false, false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
