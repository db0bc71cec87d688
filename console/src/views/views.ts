import type { JSX } from "preact";
import type { Permission, ViewProps } from "../session.ts";
import { Health } from "./health/health.tsx";
import { Import } from "./import/import.tsx";
import { Memories } from "./memories/memories.tsx";
import { Profile } from "./profile/profile.tsx";
import { Recall } from "./recall/recall.tsx";
import { Recap } from "./recap.tsx";
import { Review } from "./review/review.tsx";
import { Sources } from "./sources/sources.tsx";

interface View {
  readonly name: string;
  readonly title: string;
  readonly needs: Permission;
  readonly Component: (props: ViewProps) => JSX.Element;
}

export const VIEWS: readonly View[] = [
  { name: "profile", title: "Profile", needs: "profile", Component: Profile },
  { name: "memories", title: "Memories", needs: "list", Component: Memories },
  { name: "recap", title: "Recap", needs: "recap", Component: Recap },
  { name: "recall", title: "Recall", needs: "explain", Component: Recall },
  { name: "review", title: "Review", needs: "review.queue", Component: Review },
  { name: "sources", title: "Sources", needs: "origins", Component: Sources },
  { name: "health", title: "Health", needs: "stats", Component: Health },
  { name: "import", title: "Import", needs: "import", Component: Import },
];
