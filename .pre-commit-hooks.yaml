- id: xmcplint
  name: xmcplint
  description: Check that opted-in OpenAPI operations and Azure Functions become MCP tools.
  language: golang
  entry: xmcplint check --tracked
  # Tool names collide across files, and most YAML is not a listener, so xmcplint finds the files itself.
  pass_filenames: false
  # A list of extensions would miss a commit that only deletes files, and a Functions app has many kinds of file.
  always_run: true
