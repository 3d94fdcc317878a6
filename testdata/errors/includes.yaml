defaults: {secret: 1}
state: {z: 0}
steps:
  - {workflow: parts/box.yaml, params: {hieght: 1}}           ### unknown-parameter `hieght` did you mean "height"
  - {workflow: parts/box.yaml, params: {height: 9}}           ### bad-value `9` declared at parts/box.yaml:1
  - {workflow: parts/box.yaml, params: {height: tall}}        ### bad-value `tall` must be a number
  - {workflow: parts/box.yaml, outputs: {z: top}}             ### unknown-name `top` it has height
  - {workflow: parts/nosy.yaml}
  - {workflow: absent.yaml}                                   ### bad-include `absent.yaml` cannot read
  - {workflow: ../outside.yaml}                               ### bad-include `../outside.yaml` outside the root
  - {workflow: parts/ping.yaml}
  - {workflow: 1.yaml}
  - {workflow: parts/box.yaml, condition: "false", params: {height: "{nope}"}} ### unknown-name `nope`
-- parts/box.yaml --
parameters: {height: {default: 1, range: [0, 2]}}
steps: [{tool: t, params: {v: $height}}]
-- parts/nosy.yaml --
steps: [{tool: t, params: {v: $secret, w: $global.secret}}]   ### unknown-name `secret` included from wf.yaml:8
-- parts/ping.yaml --
steps: [{workflow: pong.yaml}]
-- parts/pong.yaml --
steps: [{workflow: ping.yaml}]                                ### cycle `ping.yaml` parts/ping.yaml -> parts/pong.yaml -> parts/ping.yaml; included from parts/ping.yaml:1; included from wf.yaml:11
-- 1.yaml --
steps: [{workflow: 2.yaml}]
-- 2.yaml --
steps: [{workflow: 3.yaml}]
-- 3.yaml --
steps: [{workflow: 4.yaml}]                                   ### bad-include `4.yaml` limit on depth
