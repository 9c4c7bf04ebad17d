package dev.faultline.collector.redact;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes credentials from text, and keeps the words around them that a diagnosis needs. */
public final class Redactor {
    public static final String MARK = "[REDACTED]";

    /** A name that ends in a secret's word, or an environment variable that has one anywhere. */
    private static final String SECRET_NAME =
            "(?:passw(?:or)?d|passphrase|pwd|[_-]pass|(?-i:[a-z]Pass)|secret|token|credentials?"
                    + "|(?:api|access|secret|account|private|certificate|encryption|license)[_.-]?key(?:[_-]?id)?|key-data|\\.dockerconfigjson"
                    + "|(?-i:(?:PASSWORD|SECRET|TOKEN)_(?!FILE|PATH|NAME)[A-Z0-9_]{1,40}+))";

    private static final String QUOTE = "\\\\{0,8}[\"']";
    private static final String QUOTED_VALUE = "(?<open>" + QUOTE + ")(?<quoted>(?:(?!(?<!\\\\)\\k<open>).){1,300}+)";
    private static final String BARE_VALUE = "(?<bare>(?:[^\\s\"'\\\\&]++|&(?!\\w{1,30}=)){1,50}+)";

    /** Tried only on text that holds one of its hints, which are in lower case. The pattern's group {@code keep} stays. */
    private record Shape(List<String> hints, Pattern pattern) {
        Shape(String hints, String pattern) {
            this(List.of(hints.split("\\|")), Pattern.compile(pattern));
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "private key",
                    "(?s)(?<keep>)-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]{0,40}-----|\\z)"),
            new Shape("eyj", "(?<keep>)eyJ[\\w-]{8,}+(?:\\.[\\w-]*+){0,4}"),
            new Shape("ls0tls1crudjti|zxlk", "(?<keep>)(?:LS0tLS1CRUdJTi|ZXlK)[\\w+/=-]{8,}+"),
            new Shape(
                    "bearer ",
                    "(?<keep>(?i:bearer) +)(?![A-Za-z][a-z]{0,13}\\b[ ,.:\\]\"]|token\\b|realm=|error=)[\\w.~+/=-]{6,}+"),
            new Shape(
                    "authorization",
                    "(?i)(?<keep>authorization[\\\\\"':=\\[ ]{1,12}(?:basic|token|digest) +)[\\w.~+/=-]++"),
            new Shape("\"auth", "(?<keep>\"auth" + QUOTE + ": ?" + QUOTE + ")[\\w+/=]{8,}+"),
            new Shape("@", "(?<keep>://)[^\\s/:@\"\\[]{0,200}+:(?!\\d{1,5}/)[^\\s\"]{1,300}(?=@)"),
            new Shape("@tcp(|@unix(", "(?<keep>\\w:)[^\\s\"]{1,200}(?=@(?:tcp|unix)\\()"),
            new Shape("curl ", "(?<keep> (?:-u|--user) ['\"]?[^\\s:]{1,100}:)\\S++"),
            new Shape("mysql", "(?<keep>mysql\\w{0,10} .{0,200}?(?<= )-p)\\S++"),
            new Shape("cookie", "(?i)(?<keep>cookie[\\\\\"':=\\[ ]{1,12})[\\w-]{1,60}=[^\"\\]\\n]++"),
            new Shape("hooks.slack.com", "(?<keep>hooks\\.slack\\.com/\\w{1,20}/)[\\w/]++"),
            new Shape(",valuefrom", "(?i)(?<keep>Name:[\\w.-]{0,60}" + SECRET_NAME + ",Value:).{1,500}?(?=,ValueFrom)"),
            new Shape("@", "(?<keep>https?://)[\\w-]{16,200}+(?=@)"),
            new Shape(
                    "sig=|signature=",
                    "(?i)(?<keep>(?:[?&;]|u0026)(?:sig|(?:x-amz-|x-goog-)?signature)=)[^\\s&\"\\\\]++"),
            new Shape("akia|asia", "(?<keep>)\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b"),
            new Shape("aiza|ya29.", "(?<keep>)\\b(?:AIza[\\w-]{35}|ya29\\.[\\w.-]{20,}+)"),
            new Shape(
                    "ghp_|gho_|ghs_|github_pat_|glpat-|xox",
                    "(?<keep>)\\b(?:gh[pos]_|github_pat_|glpat-|xox[abprs]-)[\\w-]{10,}+"),
            new Shape("::server:|::node:", "(?<keep>::(?:server|node):)[\\w.]++"),
            new Shape("stdindata", "(?<keep>StdinData:\\[)[\\d ]{40,}+"),
            new Shape(
                    "value",
                    "(?i)(?<keep>name[\\\\\":= ]{1,12}[\\w.-]{0,60}" + SECRET_NAME
                            + "[\\\\\", ]{1,12}value[\\\\\":= ]{1,12})[^\\s,\"\\\\}]++"),
            new Shape(
                    "--",
                    "(?i)(?<keep>--[a-z-]{0,30}(?:password|token|secret|certificate-key|secret-key|access-key)(?: +[\"']?|\\\\*\", ?\\\\*\"))(?!-|flag\\b|is\\b|or\\b|and\\b)[^\\s\"']++"));

    private static final List<String> ASSIGNMENT_HINTS =
            List.of("pass", "pwd", "secret", "token", "credential", "key", "dockerconfig");
    /** Each shape's hints, and then those of assignments. */
    private static final Hints HINTS =
            new Hints(Stream.concat(SHAPES.stream().map(Shape::hints), Stream.of(ASSIGNMENT_HINTS))
                    .toList());

    private static final Pattern ASSIGNMENT = Pattern.compile("(?i)(?<name>" + SECRET_NAME + ")(?:" + QUOTE
            + ")?(?<sign> ?=>? ?|: *+)(?:" + QUOTED_VALUE + "|" + BARE_VALUE + ")");
    /** What follows "token: " in an error message is the next error, not a token. */
    private static final Pattern PROSE = Pattern.compile(
            "[A-Za-z][a-z]{0,15}[:,.]?|[a-z0-9]{1,12}:|[\\[({<].*|[A-Z]{2,6}|\\d{3}|[A-Z][A-Za-z]+(?:Exception|Error|Providers):?");

    private static final Pattern PROSE_AFTER_PASSWORD = Pattern.compile(
            "(?i)(?:unauthorized|authentication|invalid|incorrect|failed|unable|error|unexpected|denied|no|not|cannot|required|<.*)[:,.]?");
    /** An event's name has the same shape, with a time in hex as its second part. */
    private static final Pattern BOOTSTRAP_TOKEN =
            Pattern.compile("(?<![a-z0-9.-])[a-z0-9]{6}\\.(?!1[0-9a-f]{15})[a-z0-9]{16}(?![a-z0-9-]|\\.[a-z])");

    private static final Pattern KEY_MATERIAL = Pattern.compile("\\s*+[A-Za-z0-9+/]{40,}+={0,2}\\s*+");
    private static final int RANDOM_LENGTH = 40;

    private static final boolean[] KEY_CHARACTERS = new boolean[128];

    static {
        for (char character = 0; character < KEY_CHARACTERS.length; character++) {
            KEY_CHARACTERS[character] = Character.isLetterOrDigit(character) || "+_-".indexOf(character) >= 0;
        }
    }

    private Redactor() {}

    public static String redact(String text) {
        long hinted = HINTS.groupsIn(text);
        String clean = text;
        for (int i = 0; i < SHAPES.size() && hinted != 0; i++) {
            if ((hinted >> i & 1) != 0) {
                clean = SHAPES.get(i).pattern().matcher(clean).replaceAll("${keep}" + MARK);
            }
        }
        if ((hinted >> SHAPES.size() & 1) != 0) {
            clean = redactAssignments(clean);
        }
        if (mayHoldBootstrapToken(clean)) {
            clean = BOOTSTRAP_TOKEN.matcher(clean).replaceAll(MARK);
        }
        return KEY_MATERIAL.matcher(clean).matches() && looksRandom(clean, 0, clean.length())
                ? MARK
                : redactRandomWords(clean);
    }

    /** Whether a command-line flag takes a secret as its next argument. */
    static boolean isSecretFlag(String argument) {
        return argument.startsWith("-")
                && !argument.contains("=")
                && ASSIGNMENT.matcher(argument.replaceFirst("^-+", "-") + "=x").find();
    }

    private static String redactAssignments(String text) {
        Matcher matcher = ASSIGNMENT.matcher(text);
        StringBuilder clean = new StringBuilder();
        int copied = 0;
        while (matcher.find()) {
            String group = matcher.group("quoted") != null ? "quoted" : "bare";
            // klog names a Secret object as secret="namespace/name".
            boolean namesObject = matcher.group("name").equals("secret")
                    && matcher.group(group).matches("[a-z0-9-]+/[a-z0-9.-]+");
            if (!namesObject && (group.equals("quoted") || isSecret(matcher, text))) {
                clean.append(text, copied, matcher.start(group)).append(MARK);
                copied = matcher.end(group);
            }
        }
        return clean.append(text, copied, text.length()).toString();
    }

    private static boolean isSecret(Matcher assignment, String text) {
        String value = assignment.group("bare");
        if (value.startsWith(MARK) || assignment.group("sign").contains("=")) {
            return !value.startsWith(MARK);
        }
        if (assignment.group("name").toLowerCase(Locale.ROOT).contains("pass")) {
            return !PROSE_AFTER_PASSWORD.matcher(value).matches();
        }
        boolean wholeLine = assignment.end() == text.length()
                && text.substring(0, assignment.start()).strip().indexOf(' ') < 0
                && !text.substring(0, assignment.start()).stripLeading().endsWith(" ");
        return wholeLine || !PROSE.matcher(value).matches();
    }

    /** Catches keys of unknown kinds, and pieces of wrapped ones. Kubernetes names and ids have no capitals. */
    private static String redactRandomWords(String text) {
        StringBuilder clean = null;
        int copied = 0;
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i < text.length() && isKeyCharacter(text.charAt(i))) {
                continue;
            }
            if (i - start >= RANDOM_LENGTH && looksRandom(text, start, i)) {
                clean = (clean == null ? new StringBuilder() : clean)
                        .append(text, copied, start)
                        .append(MARK);
                copied = i;
            }
            start = i + 1;
        }
        return clean == null ? text : clean.append(text, copied, text.length()).toString();
    }

    private static boolean looksRandom(String text, int start, int end) {
        int capitals = 0;
        int small = 0;
        for (int i = start; i < end; i++) {
            char character = text.charAt(i);
            capitals += character >= 'A' && character <= 'Z' ? 1 : 0;
            small += character >= 'a' && character <= 'z' ? 1 : 0;
        }
        return Math.min(capitals, small) * 4 >= end - start;
    }

    private static boolean isKeyCharacter(char character) {
        return character < KEY_CHARACTERS.length && KEY_CHARACTERS[character];
    }

    private static boolean mayHoldBootstrapToken(String text) {
        for (int dot = text.indexOf('.', 6); dot >= 0 && dot + 16 < text.length(); dot = text.indexOf('.', dot + 1)) {
            int end = dot + 1;
            while (end <= dot + 16 && Character.isLetterOrDigit(text.charAt(end))) {
                end++;
            }
            if (end > dot + 16) {
                return true;
            }
        }
        return false;
    }
}
