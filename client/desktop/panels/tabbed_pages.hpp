#pragma once

#include <QStackedLayout>

#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// A row of buttons over pages that share one place.
class TabbedPages : public QWidget {
 public:
  TabbedPages() {
    QVBoxLayout* column = make_column({}, 18);
    column->addLayout(tabs_);
    column->addLayout(pages_);
    setLayout(column);
  }

  void add(const QString& title, QLayout* content) {
    const int index = pages_->addWidget(grouped(content));
    QPushButton* tab = make_button(title, {});
    tab->setCheckable(true);
    tab->setAutoExclusive(true);
    tab->setChecked(index == 0);
    tabs_->addWidget(tab);
    connect(tab, &QPushButton::toggled, this, [this, index](bool on) {
      if (on) pages_->setCurrentIndex(index);
    });
  }

 private:
  QHBoxLayout* tabs_ = make_row({}, 6);
  QStackedLayout* pages_ = new QStackedLayout;
};

}  // namespace borough::desktop
