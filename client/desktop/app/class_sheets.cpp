#include "client/desktop/app/class_sheets.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>
#include <QTimer>
#include <algorithm>
#include <chrono>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/session/classroom.hpp"

namespace borough::desktop {
namespace {

void show_invites(QWidget* screen, const client::Copies& copies) {
  constexpr int kRowHeight = 42;
  auto* sheet = new Sheet(screen, QObject::tr("An invite for each group"), 620);
  QVBoxLayout* rows = make_column({}, 4);
  QStringList all;
  for (const client::GroupCopy& copy : copies.made) {
    const QString group = to_qt(copy.group);
    const QString link = to_qt(copy.invite);
    all << group + ": " + link;
    auto* name = new ElidedLabel(group, "strong");
    name->setFixedWidth(130);
    auto* field = new QLineEdit(link);
    field->setReadOnly(true);
    field->setCursorPosition(0);
    field->setAccessibleName(QObject::tr("Invite for %1").arg(group));
    rows->addLayout(
        make_row({name, field,
                  make_icon_button(Icon::Copy, QObject::tr("Copy the invite for %1").arg(group),
                                   [link] { QGuiApplication::clipboard()->setText(link); })}));
  }
  rows->addStretch();
  QScrollArea* scroller = make_scrolling(rows);
  scroller->setFixedHeight(kRowHeight * std::min(static_cast<int>(all.size()), 7));
  sheet->body()->addWidget(make_paragraph(
      QObject::tr("Each link lets a whole group build in its own town. If one is lost, make "
                  "another from that town's menu."),
      "muted"));
  sheet->body()->addWidget(scroller);
  if (const auto link = parse_link(copies.made.front().invite);
      link && is_loopback(link->address.host))
    sheet->body()->addWidget(make_paragraph(
        QObject::tr("This server listens only on this computer, so the links work only here. For a "
                    "class, make the copies on a server that it can reach."),
        "note"));
  if (copies.stopped_by) sheet->show_error(as_sentence(copies.stopped_by->message));
  sheet->add_main_button(
      QObject::tr("Copy all"), [all] { QGuiApplication::clipboard()->setText(all.join('\n')); },
      "");
  sheet->add_main_button(QObject::tr("Done"), [sheet] { sheet->close(); });
  sheet->present();
}

std::vector<std::string> groups_in(const QString& typed) {
  bool is_count = false;
  if (const int count = typed.toInt(&is_count); is_count)
    return client::numbered_groups(std::min(count, client::kMaxGroups + 1));
  std::vector<std::string> groups;
  for (const QString& name : typed.split(','))
    if (!name.trimmed().isEmpty()) groups.push_back(name.simplified().toStdString());
  return groups;
}

class LessonTableSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(LessonTableSheet)

 public:
  LessonTableSheet(QWidget* screen, Preferences& preferences, client::Session& session,
                   std::string search)
      : Sheet(screen, tr("Everyone's lessons"), 860),
        session_(session),
        search_(std::move(search)) {
    grid_->setAccessibleName(tr("Lessons by town"));
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setSelectionBehavior(QAbstractItemView::SelectRows);
    grid_->setTabKeyNavigation(false);
    grid_->setShowGrid(false);
    grid_->verticalHeader()->hide();
    grid_->setFixedHeight(std::min(380, screen->height() / 2));
    body()->addWidget(grid_);
    body()->addWidget(make_paragraph(tr("Point at a number to see its lesson. To narrow the table, "
                                        "search the lobby before opening it."),
                                     "muted"));
    add_main_button(
        tr("Save as CSV…"),
        [this, &preferences] {
          ask_where_to_save(this, preferences, tr("Save the table"), tr("Lessons"), "csv",
                            [this](const QString& path) {
                              const auto saved = save_bytes(path, client::as_csv(table_));
                              if (!saved) show_message(this, tr("Not saved"), saved.error());
                            });
        },
        "");
    add_main_button(tr("Close"), [this] { close(); });
    fetch();
  }

 private:
  void fetch() {
    client::tabulate_lessons(
        session_, search_, while_alive(this, [this](const Answer<client::LessonTable>& table) {
          show_error(table ? QString() : as_sentence(table.error().message));
          if (table) show_table(*table);
          QTimer::singleShot(std::chrono::seconds(5), this, [this] { fetch(); });
        }));
  }

  void put(int row, int column, const QString& text, const QColor& colour) {
    auto* cell = new QTableWidgetItem(text);
    cell->setForeground(colour);
    if (column > 0) cell->setTextAlignment(Qt::AlignCenter);
    grid_->setItem(row, column, cell);
  }

  void show_table(const client::LessonTable& table) {
    table_ = table;
    QStringList headings{tr("Town"), tr("People"), tr("Done")};
    const auto first_lesson = static_cast<int>(headings.size());
    for (std::size_t number = 1; number <= table.lessons.size(); ++number)
      headings << QString::number(number);
    grid_->setColumnCount(static_cast<int>(headings.size()));
    grid_->setHorizontalHeaderLabels(headings);
    grid_->horizontalHeaderItem(0)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    grid_->horizontalHeader()->setMinimumSectionSize(34);
    grid_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    grid_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    int column = first_lesson;
    for (const FigureSpec& lesson : table.lessons)
      grid_->horizontalHeaderItem(column++)->setToolTip(plain_tooltip(to_qt(lesson.label)));

    grid_->setRowCount(static_cast<int>(table.rows.size()));
    for (int row = 0; row < grid_->rowCount(); ++row) {
      const auto& [city, done] = table.rows[row];
      put(row, 0, to_qt(city.name), theme::kText);
      put(row, 1, count_text(city.population), theme::kText);
      put(row, 2, tr("%1 of %2").arg(std::ranges::count(done, true)).arg(done.size()),
          theme::kAccent);
      column = first_lesson;
      for (const bool lesson : done)
        put(row, column++, lesson ? "✓" : "·", lesson ? theme::kGood : theme::kMuted);
    }
  }

  client::Session& session_;
  std::string search_;
  client::LessonTable table_;
  QTableWidget* grid_ = new QTableWidget;
};

}  // namespace

void offer_group_copies(QWidget* screen, client::Session& session, const client::CityEntry& town) {
  auto* sheet = new Sheet(screen, QObject::tr("Copy %1 for a class").arg(to_qt(town.name)), 500);
  auto* groups = new QLineEdit;
  groups->setAccessibleName(QObject::tr("Groups"));
  groups->setPlaceholderText(QObject::tr("As 6, or as Owls, Foxes, Otters"));
  sheet->body()->addWidget(make_paragraph(
      QObject::tr("Each group gets this town as it is now, and an invite. How many groups are "
                  "there, or what are their names?"),
      "muted"));
  sheet->body()->addWidget(groups);
  sheet->add_cancel_button();
  QPushButton* make = sheet->add_main_button(QObject::tr("Make the copies"), {});
  // The invites are shown even if the sheet was closed meanwhile, or they would be lost.
  const auto finish = [screen, asking = QPointer(sheet),
                       make](const Answer<client::Copies>& copies) {
    if (copies && !copies->made.empty()) {
      if (asking) asking->close();
      show_invites(screen, *copies);
    } else if (asking) {
      make->setEnabled(true);
      asking->show_error(as_sentence((copies ? *copies->stopped_by : copies.error()).message));
    }
  };
  QObject::connect(make, &QPushButton::clicked, sheet, [=, &session, id = town.id] {
    make->setEnabled(false);
    client::copy_for_groups(session, id, groups_in(groups->text()), while_alive(screen, finish));
  });
  sheet->present(groups);
}

void show_lesson_table(QWidget* screen, Preferences& preferences, client::Session& session,
                       const std::string& search) {
  (new LessonTableSheet(screen, preferences, session, search))->present();
}

}  // namespace borough::desktop
