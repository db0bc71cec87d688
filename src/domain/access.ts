/** Who is reading, and why. The application vouches for all of it: memvouch authenticates nobody here. */
export interface Access {
  readonly actor?: {
    readonly id?: string;
    readonly role?: string;
    readonly claims?: Readonly<Record<string, string>>;
  };
  /** The task at hand, such as "payment". */
  readonly intent?: string;
  /** What the memory will be used for, such as "marketing". Consent is given and withdrawn by purpose. */
  readonly purpose?: string;
}
