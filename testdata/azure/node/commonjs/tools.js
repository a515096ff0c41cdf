const verb = 'list'
module.exports = {
  tools(arg) {
    const all = {}
    all.crates = { toolName: verb + '_crates', toolProperties: { site: arg.string().describe('Where.') } }
    all['sites'] = {
      toolName: `${verb}_sites`,
      description: null ?? 'Lists the sites.',
      toolProperties: { open: { propertyType: 'boolean', description: '', isRequired: false, isArray: false } },
    }
    return [all.crates, all.sites]
  },
}
