// A program for the build, which puts what it prints in the package as fwgl.xsd.
#include "formats/schema.hpp"

#include <cstdio>

int main() { return std::fputs(fwgl::sceneSchema().c_str(), stdout) < 0 ? 1 : 0; }
