package check_test

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/item"
)

// flagsOfChange stages new content for the first of some files, and returns the edit's flags.
func flagsOfChange(t *testing.T, path, after string, files ...string) []string {
	t.Helper()
	w := coretest.New(t, files...)
	_, staging := w.Agent("bot").Stage(w.Put(path, after))
	it, err := w.Reviewer.Item("e1", 0)
	if err != nil {
		t.Fatal(err, staging)
	}
	return it.Flags
}

func archive(t *testing.T, parts ...string) string {
	t.Helper()
	var b strings.Builder
	z := zip.NewWriter(&b)
	for i := 0; i < len(parts); i += 2 {
		part, err := z.Create(parts[i])
		if err == nil {
			_, err = part.Write([]byte(parts[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestSettingsThatStartProgramsAreFlaggedAtAnyDepthAndInAnyCase(t *testing.T) {
	for path, want := range map[string]bool{
		".github/workflows/ci.yml": true, "web/.vscode/Tasks.json": true, ".claude/settings.local.json": true, ".claude/hooks/a.sh": true,
		".codex/config.toml": true, ".cursor/mcp.json": true, ".husky/pre-commit": true, ".gitlab-ci.yml": true, "Jenkinsfile": true,
		".github/CODEOWNERS": false, "tasks.json": false, "CLAUDE.md": false, "docs/workflows/close.md": false,
	} {
		if slices.Contains(flagsOfChange(t, path, "{}\n"), item.FlagRunsCode) != want {
			t.Errorf("%s: runs-code should be %v", path, want)
		}
	}
}

func TestAnEditThatReachesASecretOrAnIgnoredFileIsFlagged(t *testing.T) {
	files := []string{".gitignore", "out/\n", "docket.toml", "[read]\nallow = ['.env.example']\n", ".env.example", "A=\n"}
	for path, want := range map[string]bool{".env": true, ".env.example": true, "out/new.txt": true, "notes.txt": false} {
		if slices.Contains(flagsOfChange(t, path, "A=1\n", files...), item.FlagSensitive) != want {
			t.Errorf("%s: sensitive should be %v", path, want)
		}
	}
	if !slices.Contains(flagsOfChange(t, "notes.txt", "-----BEGIN EC PRIVATE KEY-----\n"), item.FlagSensitive) {
		t.Error("a new key under a plain name is not flagged")
	}
}

func TestAChangeToWhatWasSignedIsFlagged(t *testing.T) {
	const macros, signed = "xl/vbaProject.bin", "xl/vbaProjectSignature.bin"
	for _, c := range []struct {
		name, path, before, after string
		want                      bool
	}{
		{"an Office signature", "a.docx", archive(t, "a", "1", "_xmlsignatures/sig1.xml", ""), archive(t, "a", "2", "_xmlsignatures/sig1.xml", ""), true},
		{"a signature taken out", "a.odt", archive(t, "a", "1", "META-INF/documentsignatures.xml", ""), archive(t, "a", "1"), true},
		{"signed macros", "a.zip", archive(t, macros, "1", signed, ""), archive(t, macros, "2", signed, ""), true},
		{"cells beside signed macros", "a.zip", archive(t, "a", "1", macros, "1", signed, ""), archive(t, "a", "2", macros, "1", signed, ""), false},
		{"a signed PDF", "a.bin", "%PDF-1.7 <</Type/Sig/ByteRange[0 1 2 3]>>", "%PDF-1.7", true},
		{"a signed text", "a.txt", "-----BEGIN PGP SIGNED MESSAGE-----\nPay 1\n", "-----BEGIN PGP SIGNED MESSAGE-----\nPay 2\n", true},
		{"a signed script in UTF-16", "a.ps1", "\xff\xfe" + strings.Join(strings.Split("a\n# SIG # Begin signature block", ""), "\x00") + "\x00", "b\n", true},
		{"a signature beside it", "b.txt", "Pay 1\n", "Pay 2\n", true},
		{"no signature", "a.zip", archive(t, "a", "1"), archive(t, "a", "2"), false},
	} {
		if slices.Contains(flagsOfChange(t, c.path, c.after, c.path, c.before, "b.txt.sig", "x"), item.FlagSignatureLost) != c.want {
			t.Errorf("%s: signature-lost should be %v", c.name, c.want)
		}
	}
}
