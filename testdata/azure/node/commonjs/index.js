#!/usr/bin/env node
'use strict'
const { app, arg } = require('@azure/functions')
const { tools } = require('./tools')

let count = 0
for (const tool of tools(arg)) {
  app.mcpTool(tool.toolName, { description: 'A tool.', ...tool, handler: function () { return count++ } })
}
