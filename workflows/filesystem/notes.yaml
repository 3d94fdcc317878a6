# wfc run notes.yaml --set folder="$PWD" -- npx @modelcontextprotocol/server-filesystem "$PWD"
name: notes
description: Writes some notes, reads them back, and makes an index of what it read

parameters:
  folder: {type: string, default: ".", description: A folder that the server may write in}
  topics: {type: list, default: [oak, ash]}

steps:
  - tool: create_directory
    id: shelf
    params: {path: "{folder}/notes"}

  - tool: write_file
    depends_on: shelf
    loop: {variable: topic, values: $topics}
    params: {path: "{folder}/notes/{topic}.txt", content: "All about {topic}."}

  # There is no note on elm, so one of these fails.
  - tool: read_text_file
    id: notes
    on_failure: skip
    timeout: 10
    loop: {variable: topic, values: "$CALCULATE(topics + ['elm'])"}
    params: {path: "{folder}/notes/{topic}.txt"}

  - tool: write_file
    let: {found: "$CALCULATE([note.content for note in results.notes if 'error' not in note])"}
    params: {path: "{folder}/index.txt", content: "{len(found)} of {len(results.notes)} notes: {found}"}
