#include <QApplication>
#include <QCommandLineParser>
#include <QLibraryInfo>
#include <QLoggingCategory>
#include <QThreadPool>
#include <QTimer>
#include <QTranslator>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "client/desktop/app/main_window.hpp"
#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/window_place.hpp"
#include "proto/usage/secrets.hpp"
#include "proto/usage/usage.hpp"

namespace borough::desktop {
namespace {

int fail_with(const QString& cause) {
  QTextStream(stderr) << "borough: " << cause.simplified() << '\n';
  return EXIT_FAILURE;
}

void install_translations() {
  const auto install = [](const QString& name, const QString& folder) {
    auto* translator = new QTranslator(qApp);
    if (translator->load(QLocale(), name, "_", folder)) QApplication::installTranslator(translator);
  };
  install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  install("borough", QApplication::applicationDirPath() + "/translations");
  install("borough", QApplication::applicationDirPath() + "/../share/borough/translations");
}

// Saves the window once it shows a city, a lobby or the start, and ends the program.
void arrange_screenshot(MainWindow& window, const QString& path, bool at_start) {
  using namespace std::chrono_literals;
  const auto shoot = [&window, path] {
    QThreadPool::globalInstance()->waitForDone();
    QApplication::sendPostedEvents();
    if (CityScreen* city = window.city_screen()) city->map().finish_drawing();
    const auto saved = save_png(path, window.grab().toImage());
    QApplication::exit(saved ? EXIT_SUCCESS : fail_with(saved.error()));
  };
  const auto shoot_soon = [&window, shoot] { QTimer::singleShot(50ms, &window, shoot); };
  window.keep_clear();
  QObject::connect(&window.launcher(), &Launcher::reached_city, &window, [&window, shoot] {
    // By then the map has its size, and has asked for the vehicles in view.
    QTimer::singleShot(50ms, &window, [&window, shoot] {
      if (CityScreen* city = window.city_screen()) city->when_up_to_date(shoot);
    });
  });
  QObject::connect(&window.launcher(), &Launcher::reached_lobby, &window, shoot_soon);
  QObject::connect(
      &window.launcher(), &Launcher::failed, &window,
      [](const LaunchFailure& failure) { QApplication::exit(fail_with(failure.cause)); });
  QTimer::singleShot(60s, &window, [] {
    QApplication::exit(fail_with(QObject::tr("The server sent no city within a minute.")));
  });
  if (at_start) shoot_soon();
}

usage::Parameter parameter_of(const QCommandLineOption& option) {
  usage::Parameter parameter{.value = option.valueName().toStdString(),
                             .help = option.description().toStdString()};
  for (const QString& name : option.names())
    parameter.flags.push_back((name.size() == 1 ? "-" : "--") + name.toStdString());
  return parameter;
}

int print_generated(const QString& format, const usage::Command& program) try {
  std::fputs(usage::generate(format.toStdString(), program, BOROUGH_VERSION).c_str(), stdout);
  return EXIT_SUCCESS;
} catch (const std::runtime_error& error) {
  return fail_with(error.what());
}

int run(const QStringList& arguments, bool headless) {
  const QCommandLineOption spectate("spectate", QObject::tr("Watch, even if allowed to build."));
  const QCommandLineOption demo("demo",
                                QObject::tr("Go straight into the demo city on this computer."));
  const QCommandLineOption screenshot(
      "screenshot", QObject::tr("Join, save a picture of the window and exit."), "FILE.png");
  const QCommandLineOption generate("generate", usage::kGenerateHelp, "FORMAT");
  QList<QCommandLineOption> options{spectate, demo, screenshot, generate};
  const QString target_help = QObject::tr("A borough: link, or a city file.");
  QCommandLineParser parser;
  parser.setApplicationDescription(QObject::tr("Build a city, alone or with friends."));
  parser.addPositionalArgument("LINK-OR-FILE", target_help, "[LINK-OR-FILE]");
  parser.addOptions(options);
  options << parser.addHelpOption() << parser.addVersionOption();
  parser.process(arguments);
  if (parser.isSet(generate)) {
    usage::Command program{
        .name = "borough",
        .help = parser.applicationDescription().toStdString(),
        .arguments = {{.value = "LINK-OR-FILE", .help = target_help.toStdString()}}};
    std::ranges::transform(options, std::back_inserter(program.options), parameter_of);
    return print_generated(parser.value(generate), program);
  }
  const QStringList targets = parser.positionalArguments();
  if (targets.size() + (parser.isSet(demo) ? 1 : 0) > 1)
    return fail_with(QObject::tr("Give one link, one file or --demo."));

  if (headless && !parser.isSet(screenshot))
    return fail_with(
        QObject::tr("There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set."));

  apply_theme();
  Preferences preferences;
  MainWindow window(preferences,
                    {.server_program = QApplication::applicationDirPath() + "/borough-server",
                     .spectate = parser.isSet(spectate),
                     .prefer_city = parser.isSet(screenshot)});
  const bool at_start = targets.isEmpty() && !parser.isSet(demo);
  if (parser.isSet(screenshot)) {
    window.resize(1600, 900);
    arrange_screenshot(window, parser.value(screenshot), at_start);
  } else {
    place_window(window, preferences);
  }

  if (at_start) {
    window.show_start();
  } else if (parser.isSet(demo)) {
    window.launcher().play_demo();
  } else {
    window.open(targets.front());
  }
  window.show();
  const int status = QApplication::exec();
  // Work in the background may use fonts, which end with the application.
  QThreadPool::globalInstance()->waitForDone();
  return status;
}

// Without a display Qt would abort, even for --help.
bool lacks_display() {
#ifdef Q_OS_LINUX
  return qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
         qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
  return false;
#endif
}

}  // namespace
}  // namespace borough::desktop

int main(int argc, char** argv) {
  using namespace borough::desktop;
  // Qt's remarks are for developers, who can have them back with QT_LOGGING_RULES.
  QLoggingCategory::setFilterRules("default.warning=false");
  apply_interface_scale();
  const bool headless = lacks_display();
  if (headless) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  QApplication::setApplicationName("borough");
  QApplication::setApplicationDisplayName("Borough");
  QApplication::setDesktopFileName("borough");
  QApplication::setApplicationVersion(BOROUGH_VERSION);
  install_translations();
  const QStringList arguments = QApplication::arguments();
  borough::usage::blank_secrets(argc, argv);
  return run(arguments, headless);
}
