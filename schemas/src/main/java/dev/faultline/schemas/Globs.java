package dev.faultline.schemas;

/** Wildcards in names, where {@code *} stands for any text. */
public final class Globs {
    private Globs() {}

    public static boolean fits(String glob, String name) {
        if (glob.indexOf('*') < 0) {
            return glob.equals(name);
        }
        if (!name.regionMatches(0, glob, 0, glob.indexOf('*'))) {
            return false;
        }
        String[] parts = glob.split("\\*", -1);
        int position = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = name.indexOf(parts[i], position);
            if (found < 0) {
                return false;
            }
            position = found + parts[i].length();
        }
        String last = parts[parts.length - 1];
        return name.length() - last.length() >= position && name.endsWith(last);
    }
}
