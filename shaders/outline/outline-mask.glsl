// Marks what an outlined surface covers. Its texture's alpha shapes that, but how far it has been faded does not.
layout(location = 0) out vec4 mask_;

void beginRole_() {}

void finishRole_(float alpha, float additive, float baseAlpha) {
#if defined(BLENDED) && !defined(FADED)
    if (baseAlpha < 0.2 * alpha_) discard;
#endif
    mask_ = vec4(1.0);
}
