// Two textures over the base colour, with a splat map. The parameters are each layer's opacity and its LayerBlend.
vec3 blendLayer_(vec3 below, Map_ layer, float opacity, float blend) {
    vec3 over = blend == 0.0 ? layer.texel.rgb : blend == 1.0 ? below * layer.texel.rgb : below + layer.texel.rgb;
    return layer.isReady ? mix(below, over, layer.texel.a * opacity) : below;
}

void applyLayers_(inout Surface_ s, vec4 parameters) {
    vec4 mask = layerMask_().texel;
    s.baseColor.rgb = blendLayer_(s.baseColor.rgb, layer1_(), parameters.x * mask.r, parameters.y);
    s.baseColor.rgb = blendLayer_(s.baseColor.rgb, layer2_(), parameters.z * mask.g, parameters.w);
}
