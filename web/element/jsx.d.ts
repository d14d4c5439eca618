// The build appends this to the element's declarations. In a project without one of these libraries, its part is ignored.
import type { SceneElementJsx } from './index.js';

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'fwgl-scene': SceneElementJsx<IntrinsicElements>;
    }
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'fwgl-scene': SceneElementJsx<IntrinsicElements>;
    }
  }
}
