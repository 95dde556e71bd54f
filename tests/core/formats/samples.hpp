#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/formats/city_file.hpp"

// One city in each form that other programs write.
namespace borough::test {

// Terrain and a few powered buildings, with fields that every form can hold.
CityFile sample_city(Size size = {120, 100});

std::string as_cty(const CityFile& city);
std::string with_mac_header(std::string_view cty);
std::string as_unity_form(const CityFile& city);
std::string as_wide_form(const CityFile& city);
std::string as_xml(const CityFile& city);
std::string as_json(const CityFile& city);
std::string gzipped(std::string_view plain);

}  // namespace borough::test
