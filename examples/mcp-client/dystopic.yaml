agent:
  entrypoint_file: port.mjs
  setup: npm install
  required_env: [ANTHROPIC_API_KEY]
tools: ../shop/tools.yaml
world: ../shop/world.yaml
scenarios: ../shop/scenarios.yaml
gate:
  block_on_regression: true
  block_on_constraint: true
