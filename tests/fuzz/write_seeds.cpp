#include <filesystem>
#include <fstream>

#include "tests/core/formats/samples.hpp"

// Fills the directory "corpus" with one city in each form, and nothing else.
int main() {
  using namespace borough::test;
  const borough::CityFile city = sample_city();
  const borough::CityFile small = sample_city({32, 32});
  std::filesystem::remove_all("corpus");
  std::filesystem::create_directory("corpus");
  int number = 0;
  for (const std::string& seed :
       {as_cty(city), with_mac_header(as_cty(city)), as_unity_form(city), as_wide_form(city),
        as_xml(small), gzipped(as_xml(small)), as_json(small)}) {
    std::ofstream file("corpus/seed-" + std::to_string(++number), std::ios::binary);
    if (!(file << seed)) return 1;
  }
}
