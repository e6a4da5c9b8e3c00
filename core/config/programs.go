package config

// StartsPrograms reports whether a path is that of settings which say what programs to run.
func StartsPrograms(path string) bool { return AnyMatches(programSettings, path) }

// programSettings are the settings from which other programs take commands to run, often
// with no prompt: as a folder is opened, a commit is made, or a branch is pushed.
var programSettings = []Glob{
	// Agents' hooks and servers.
	".mcp.json", "mcp.json", "opencode.json", "opencode.jsonc", ".opencode", ".codex", ".aider.conf.yml", "**/.windsurf/hooks.json", "**/.kiro/{hooks,agents}",
	"**/.continue/mcpServers", "**/.clinerules/hooks", "**/.amazonq/cli-agents",
	"**/.claude/settings*.json", "**/.claude/{hooks,agents,commands,skills}", "**/.cursor/{hooks.json,hooks,environment.json}",
	"**/.gemini/{settings.json,commands,hooks,extensions}",
	// Editors and shells.
	"**/.vscode/{tasks,launch,settings}.json", "*.code-workspace", "**/.zed/{tasks,settings,debug}.json",
	"**/.idea/{runConfigurations,workspace.xml,watcherTasks.xml}", "*.run.xml", ".dir-locals.el", ".exrc", ".nvim.lua",
	".devcontainer", ".devcontainer.json", ".envrc", "{,.}mise{,.*}.toml", ".mise",
	// Git's hooks.
	".githooks", ".husky", ".pre-commit-config.{yaml,yml}", "{,.}lefthook*.{yaml,yml,toml,json}",
	// CI.
	"**/.{github,gitea,forgejo}/{workflows,actions,hooks}", "*.gitlab-ci.yml", ".circleci", ".buildkite", ".woodpecker", ".woodpecker.{yaml,yml}", ".ci",
	"**/.gitlab/ci", ".semaphore", ".teamcity", "buildspec*.{yaml,yml}",
	".travis.yml", ".drone.yml", ".cirrus.yml", "{,.}appveyor.yml", "azure-pipelines*.{yaml,yml}", "bitbucket-pipelines.yml", "cloudbuild.{yaml,yml}", "Jenkinsfile*",
}
