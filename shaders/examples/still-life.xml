<!-- Procedural materials on a wooden table. The reference's testrender can draw it too. -->
<World>
  <Option media="int 1" />
  <Camera eye="0, 3.1, 8.2" look_at="0, 0.55, 0" fov="45" />

  <ShaderGroup>shader sky sky;</ShaderGroup>
  <Background resolution="256" />

  <ShaderGroup>
    shader planks planks;
    param float polish 0.2;
    shader wear wear;
    shader varnish coat;
    connect planks.Cout wear.Cin;
    connect wear.Cout coat.Cin;
    connect wear.roughness coat.roughness;
  </ShaderGroup>
  <Quad corner="-30, 0, -30" edge_x="0, 0, 60" edge_y="60, 0, 0" />

  <ShaderGroup>
    param float scale 1.4;
    shader marble stone;
    param float amount 0.3;
    shader wear wear;
    shader varnish coat;
    connect stone.Cout wear.Cin;
    connect wear.Cout coat.Cin;
    connect wear.roughness coat.roughness;
  </ShaderGroup>
  <Sphere center="-0.1, 1, -0.7" radius="1" />

  <ShaderGroup>shader copper copper;</ShaderGroup>
  <Sphere center="1.85, 0.85, 0.15" radius="0.85" />

  <ShaderGroup>shader velvet velvet;</ShaderGroup>
  <Sphere center="-2, 0.8, 0" radius="0.8" />

  <ShaderGroup>param float thickness 0.8; shader amber amber;</ShaderGroup>
  <Sphere center="0.6, 0.5, 1.6" radius="0.5" />

  <ShaderGroup name="rock">
    param float scale 5;
    param color stone 0.3 0.27 0.23;
    param color cloud 0.1 0.1 0.11;
    shader marble stone;
    param float roughness 0.6;
    shader varnish damp;
    connect stone.Cout damp.Cin;
  </ShaderGroup>
  <ShaderGroup name="rock" type="displacement">
    param float scale 3.6;
    param float height 0.08;
    shader crags crags;
  </ShaderGroup>
  <Sphere center="-0.85, 0.44, 1.5" radius="0.48" resolution="128" />
</World>
