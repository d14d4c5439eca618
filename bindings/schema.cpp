// A program for the build. It prints the package's fwgl.xsd, or with `json`, the table that the editor's inspector
// follows.
#include "formats/xml/xsd_writer.hpp"

#include <cstdio>

int main(int count, char** /*arguments*/) {
    const std::string text = count > 1 ? fwgl::propertyTable() : fwgl::sceneSchema();
    return std::fputs(text.c_str(), stdout) < 0 ? 1 : 0;
}
