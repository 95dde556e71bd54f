#pragma once

#include <QImage>

#include "client/desktop/view/canvas.hpp"

namespace borough::view {

// It shares the canvas's pixels.
inline QImage image_of(const Canvas& canvas,
                       QImage::Format format = QImage::Format_ARGB32_Premultiplied) {
  return {reinterpret_cast<const uchar*>(canvas.pixels.data()), canvas.area.width(),
          canvas.area.height(), format};
}

}  // namespace borough::view
