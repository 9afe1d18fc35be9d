<World>
  <Camera eye="0, 0, 4" look_at="0, 0, 0" fov="60" />
  <ShaderGroup is_light="yes">shader rehearsal a;</ShaderGroup>
  <Background resolution="32" />
  <Sphere center="0, 0, 0" radius="1" resolution="16" />
  <Quad corner="-2, -1, -2" edge_x="0, 0, 4" edge_y="4, 0, 0" />
</World>
