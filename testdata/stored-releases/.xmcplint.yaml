listeners: [{file: depot.yaml, slug: depot}]
apps: [app]
