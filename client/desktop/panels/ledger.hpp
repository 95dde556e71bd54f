#pragma once

#include <QWidget>
#include <vector>

#include "core/city/reports.hpp"

namespace borough::desktop {

// A line for each month, newest first. It is painted, since there may be a century of them.
class LedgerPanel : public QWidget {
  Q_OBJECT

 public:
  LedgerPanel();
  void show_ledger(const std::vector<LedgerLine>& lines);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::vector<LedgerLine> lines_;
};

}  // namespace borough::desktop
