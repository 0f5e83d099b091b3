module patois

go 1.26.8
